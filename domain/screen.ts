import { z } from 'zod';
import { llmUsageSchema } from './llm.ts';
import { manipulationSchema } from './manipulation.ts';
import { domainNameSchema, riskSchema } from './news-risk.ts';
import { imagesSchema, pictureSchema } from './pictures.ts';
import { atMost, requestFields, sourceSchema, tooLarge } from './request.ts';
import { rhetoricSchema } from './rhetoric.ts';
import { strictObject } from './strict-object.ts';

const LONGEST_SPAN = 5000;
const MOST_SPANS = 1000;

export const screenRequestSchema = strictObject({
  text: requestFields.text.describe('The article, post or answer to screen, as plain text or Markdown.'),
  title: sourceSchema.shape.title.describe('Its headline. Spans point into `text` only.'),
  images: imagesSchema.optional().describe('Pictures to compare with the title and the start of the text.'),
  domain: domainNameSchema
    .optional()
    .describe('Its field, like health or politics, for the risk. Inferred by default.'),
  spans: z
    .array(
      strictObject({ start: z.int(), end: z.int() }).refine(
        ({ start, end }) => end - start <= LONGEST_SPAN,
        tooLarge(`a span may be ${LONGEST_SPAN} characters long`),
      ),
    )
    .check(atMost(MOST_SPANS, 'spans', 'send the others in another request'))
    .optional()
    .describe('Name the technique of each of these spans, instead of looking for spans.'),
  language: requestFields.language,
  offsets: requestFields.offsets,
  metadata: requestFields.metadata,
}).meta({ id: 'ScreenRequest' });

export const screeningSchema = z
  .object({
    manipulation: z.array(manipulationSchema).nullable().describe('In reading order; null when not screened.'),
    rhetoric: rhetoricSchema.nullable().describe('The genre and whole-text techniques; null without an LLM.'),
    risk: riskSchema.nullable().describe('That it is fake news; null when not estimated.'),
    pictures: z.array(pictureSchema).describe('One for each of `images`, in order.'),
    notes: z.array(z.string()).describe('Why a signal is null.'),
    fingerprint: z.string().describe('Of the models, weights and settings.'),
    llm: llmUsageSchema.optional().describe('Present when an LLM is configured.'),
    metadata: z.unknown().optional(),
  })
  .meta({ id: 'Screening' });

export type ScreenRequest = z.infer<typeof screenRequestSchema>;
export type Screening = z.infer<typeof screeningSchema>;
