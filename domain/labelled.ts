import { z } from 'zod';
import { requestSchema } from './request.ts';
import { strictObject } from './strict-object.ts';

/** An answer with what is known of it, for training and for measuring. */
export const labelledSchema = strictObject({
  request: requestSchema,
  label: z
    .enum(['supported', 'refuted', 'unsupported', 'faulty', 'no-claims'])
    .describe('Of the whole answer; `faulty` is refuted or unsupported.'),
  faults: z
    .array(strictObject({ start: z.int(), end: z.int(), verdict: z.enum(['refuted', 'unsupported']).optional() }))
    .optional()
    .describe("The words at fault, in the request's `offsets` unit."),
  group: z.string().optional().describe('Answers of one group stay on one side of a split. Default: their sources.'),
  class: z.string().optional().describe('A kind of answer, reported on its own.'),
});

export type Labelled = z.infer<typeof labelledSchema>;
