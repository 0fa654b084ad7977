import { z } from 'zod';
import { spanSchema } from './span.ts';
import type { Range } from './text.ts';

/** ZenPropaganda's six, which SemEval's techniques also fall into. */
export const GROUPS = [
  'attack on reputation',
  'justification',
  'simplification',
  'distraction',
  'call',
  'manipulation',
] as const;

export const manipulationSchema = z
  .object({
    span: spanSchema,
    technique: z.string().describe('Its likeliest technique, like "loaded language".'),
    group: z.enum(GROUPS),
    confidence: z.number().describe('The probability that these words are manipulative, whatever the technique.'),
    explanation: z.string().describe('What the technique does, in one line.'),
    quoted: z.boolean().describe("Whether the words stand in a quotation, and so may not be the author's own."),
  })
  .meta({ id: 'Manipulation' });

export type Group = (typeof GROUPS)[number];
export type Manipulation = z.infer<typeof manipulationSchema>;

/** A text with all of its manipulation marked. A neutral one has no spans. */
export interface MarkedText {
  text: string;
  language: string;
  /** They may overlap. */
  spans: (Range & { technique: string })[];
  /** Texts of one group stay on one side of a split. */
  group: string;
}

/** In UTF-16 offsets. */
export type Found = Omit<Manipulation, 'span'> & Range;

/**
 * The manipulation in a text; with `spans`, the technique of each of those instead. Null when no head fits the language
 * and its model. It rejects when the model cannot be had.
 */
export interface FindManipulation {
  (text: string, language: string, spans?: Range[]): Promise<Found[] | null>;
  /** Runs the model on part of a text that is still being written, so that little is left for its end. It never rejects. */
  readAhead?(part: string, language: string): Promise<void>;
}

export const manipulationSettings = {
  manipulation: z.boolean().default(true).describe('Whether `check` and `repair` also look for manipulation.'),
  manipulationHead: z
    .string()
    .min(1)
    .optional()
    .describe('A head from `factmend train manipulation`, by name or file, for its language.'),
  neutral: z.boolean().default(false).describe('Whether `repair` has the LLM reword manipulation, keeping the facts.'),
};
