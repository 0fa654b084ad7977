import { z } from 'zod';

/** The one scale that publishers' ratings are read onto. */
export const TRUTHS = [
  'true',
  'mostly-true',
  'mixed',
  'misleading',
  'mostly-false',
  'false',
  'unproven',
  'outdated',
  'unknown',
] as const;

export const RELATIONS = ['same', 'opposite', 'related', 'unrelated'] as const;

export const factCheckSchema = z.object({
  id: z.string(),
  claim: z.string().describe('What was checked, as its publisher words it.'),
  title: z.string().optional(),
  subtitle: z.string().optional(),
  rating: z.string().optional().describe("In the publisher's own words."),
  truth: z.enum(TRUTHS).describe("The rating on one scale. It is of the fact-check's `claim`, not of your text."),
  publisher: z.string().optional(),
  url: z.string().optional().describe('Always http or https.'),
  date: z.string().optional().describe('The day of the review.'),
  language: z.string(),
});

export const matchSchema = z
  .object({
    ...factCheckSchema.shape,
    score: z.number().describe('The probability that it is the fact-check of your text, whichever side that takes.'),
    relation: z
      .enum(RELATIONS)
      .describe('Your text makes its claim, denies it, says something else on the subject, or none of these.'),
  })
  .meta({ id: 'Match' });

export type Truth = (typeof TRUTHS)[number];
export type Relation = (typeof RELATIONS)[number];
export type FactCheck = z.infer<typeof factCheckSchema>;
export type Match = z.infer<typeof matchSchema>;
