import { z } from 'zod';
import { matchSchema } from './fact-check.ts';
import { requestFields, tooLarge } from './request.ts';
import { strictObject } from './strict-object.ts';

const MAX_TEXT = 10_000;
export const USUAL_MATCHES = 5;

export const matchRequestSchema = strictObject({
  text: z
    .string('expected a claim or a post, as a string')
    .refine((text) => /\S/.test(text), 'give a claim or a post')
    .refine((text) => text.length <= MAX_TEXT, tooLarge(`longer than ${MAX_TEXT} characters; match one claim or post`))
    .describe('A claim, or a post that makes one.'),
  limit: z.int().min(1).max(100).optional().describe('How many fact-checks to give. Default 5.'),
  language: requestFields.language,
  offsets: requestFields.offsets,
  metadata: requestFields.metadata,
}).meta({ id: 'MatchRequest' });

export const matchesSchema = z
  .object({
    matches: z.array(matchSchema).describe('The best first, however weak; `relation` tells whether any is a match.'),
    notes: z.array(z.string()).optional().describe('Present when Google failed, and only the store was searched.'),
    fingerprint: z.string().describe('Of the models, weights and settings.'),
    metadata: z.unknown().optional(),
  })
  .meta({ id: 'Matches' });

/** What `factmend train match` learns from. */
export const matchPairSchema = z.object({
  text: matchRequestSchema.shape.text,
  match: z.preprocess(
    (given) => [given].flat().map((one) => (typeof one === 'number' ? String(one) : one)),
    z.array(z.string('expected the id or the url of a fact-check in the store')).min(1),
  ),
  /** Mined from the crowd, and so perhaps wrong. */
  noisy: z.boolean().optional(),
});

export type MatchRequest = z.infer<typeof matchRequestSchema>;
export type Matches = z.infer<typeof matchesSchema>;
export type MatchPair = { text: string; match: string | string[]; noisy?: boolean | undefined };
