import { z } from 'zod';
import { spanSchema } from './span.ts';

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
