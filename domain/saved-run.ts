import { z } from 'zod';
import { labelledLineSchema } from './labelled.ts';
import { reportSchema } from './report.ts';

const about = { id: z.union([z.string(), z.number()]), group: z.string() };

const markedSchema = z.object({
  ...about,
  status: z.literal('checked'),
  label: labelledLineSchema.shape.label,
  verdict: reportSchema.shape.verdict,
  faulty: z.boolean(),
  flagged: z.boolean(),
  risk: z.number(),
  characters: z.object({ labelled: z.int(), suspected: z.int(), shared: z.int() }).nullable(),
  claims: z.array(z.object({ probability: z.number(), holds: z.boolean() })),
  edits: z.object({ made: z.int(), onFault: z.int(), faults: z.int(), faultsEdited: z.int() }).nullable(),
  gain: z.number().optional(),
});

/** What a comparison reads of an evaluation, as `evaluate` returns it and `factmend eval --json` prints it. */
export const savedRunSchema = z.object({
  fingerprint: z.string(),
  results: z.array(
    z.discriminatedUnion('status', [markedSchema, z.object({ ...about, status: z.enum(['unchecked', 'failed']) })]),
  ),
});

export type SavedRun = z.infer<typeof savedRunSchema>;
export type MarkedAnswer = z.infer<typeof markedSchema>;
