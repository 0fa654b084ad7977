import { z } from 'zod';
import { type Request, requestSchema } from './request.ts';
import { strictObject } from './strict-object.ts';
import type { Range } from './text.ts';

const LABELS = ['supported', 'refuted', 'unsupported', 'faulty', 'no-claims'] as const;
const FAULT_VERDICTS = ['refuted', 'unsupported'] as const;

const keySchema = z.union([z.string(), z.number()], 'expected a string or a number');

const faultSchema = z.union(
  [
    z.string(),
    strictObject({
      text: z.string().optional(),
      start: z.int().optional(),
      end: z.int().optional(),
      verdict: z.enum(FAULT_VERDICTS).optional(),
    }),
  ],
  'expected the wrong words as a string, or an object with `start` and `end` or `text`, and optionally `verdict` (refuted or unsupported)',
);

/** A line of a team's own data: a request's fields, beside what is known of the answer. */
export const labelledLineSchema = strictObject({
  ...requestSchema.shape,
  label: z
    .enum(LABELS, `expected one of ${LABELS.join(', ')}`)
    .describe('Of the whole answer; `faulty` is refuted or unsupported.'),
  faults: z
    .array(faultSchema, 'expected a list, like ["45 days"]')
    .optional()
    .describe("The words at fault: substrings that occur once, or spans in the request's `offsets` unit."),
  id: keySchema.optional().describe('Names the answer in results and messages.'),
  group: keySchema.optional().describe('Answers of one group stay on one side of a split. Default: their sources.'),
  class: keySchema.optional().describe('A kind of answer, reported on its own.'),
});

export type LabelledLine = z.infer<typeof labelledLineSchema>;

/** An answer with what is known of it, for training and for measuring. The fields are those of a `LabelledLine`. */
export interface Labelled {
  request: Request;
  label: (typeof LABELS)[number];
  /** In the request's `offsets` unit. */
  faults?: (Range & { verdict?: (typeof FAULT_VERDICTS)[number] | undefined })[] | undefined;
  id?: string | number | undefined;
  group?: string | undefined;
  /** A correct version of a faulty answer. */
  reference?: string | undefined;
  class?: string | undefined;
}
