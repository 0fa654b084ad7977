import { z } from 'zod';
import { type Omission, pathsSchema } from './corpus.ts';
import type { EvidenceQuery } from './evidence.ts';
import { strictObject } from './strict-object.ts';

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

export const fillOptionsSchema = strictObject({
  /** Keeps only the fact-checks in these. */
  languages: z
    .array(z.string().regex(/^[a-z]{2,3}$/, 'expected a language, like en'))
    .min(1)
    .optional(),
  /** False leaves the vectors to a later call. */
  embed: z.boolean().default(true),
});

export const factCheckRemovalSchema = strictObject({
  sources: pathsSchema.optional(),
  ids: z.array(z.string()).optional(),
  all: z.boolean().optional(),
}).refine(({ sources, ids, all }) => sources?.length || ids?.length || all, 'name a file, a feed or an id, or all');

export type Truth = (typeof TRUTHS)[number];
export type Relation = (typeof RELATIONS)[number];
export type FactCheck = z.infer<typeof factCheckSchema>;
export type Match = z.infer<typeof matchSchema>;
export type FactCheckRemoval = z.input<typeof factCheckRemovalSchema>;

/** A fact-check of a statement or of its opposite, and the verdict that follows from its rating, if one does. */
export interface Precedent {
  match: Match;
  verdict?: 'supported' | 'refuted';
}

/** It rejects with a `FactmendError` when the fact-checks cannot be searched. */
export type FindPrecedents = (query: EvidenceQuery) => Promise<Precedent[]>;

export interface FactChecksCall extends z.input<typeof fillOptionsSchema> {
  /** What was saved before an abort stays. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: FactChecksProgress) => void) | undefined;
}

export type FactChecksProgress =
  { stage: 'wait' } | { stage: 'read'; source: string; done: number } | { stage: 'embed'; done: number; total: number };

export interface FactChecksAdded extends Record<'added' | 'updated' | 'unchanged' | 'removed', number> {
  /** Left out by design, as a record with no claim is. */
  skipped: Omission[];
  /** Should have been read, and could not be. */
  failed: Omission[];
}

/** A file or feed in the store. `rated` counts the fact-checks whose rating is on the scale. */
export interface FactCheckSource extends Record<'factChecks' | 'rated' | 'embedded', number> {
  source: string;
  updated: string;
}
