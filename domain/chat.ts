import { z } from 'zod';
import type { Report } from './report.ts';
import { evidenceKindSchema, requestFields } from './request.ts';
import { deadlineFields, hasWholeDeadline } from './stream.ts';
import { strictObject } from './strict-object.ts';

const MODES = ['mend', 'strict', 'annotate', 'block', 'shadow'] as const;

/** What goes with one conversation, beside its messages. */
export const extrasSchema = strictObject({
  sources: requestFields.sources,
  language: requestFields.language,
  asOf: requestFields.asOf,
});

export const guardSchema = strictObject({
  ...extrasSchema.shape,
  ...deadlineFields,
  mode: z.enum(MODES, `expected one of ${MODES.join(', ')}`).default('mend'),
  evidence: z
    .array(evidenceKindSchema)
    .optional()
    .describe('Where to look beside the conversation. Default: the `evidence` setting, else nowhere.'),
  quotes: z.boolean().default(false).describe('Whether reports quote the evidence, which includes the prompt.'),
  notice: z
    .string()
    .default('This answer was withheld, because it could not be verified.')
    .describe('What stands in place of a blocked answer.'),
  onReport: z
    .custom<(report: ReplyReport) => unknown>((value) => typeof value === 'function', 'expected a function')
    .optional()
    .describe('Told of each report. What it throws is ignored.'),
}).refine(...hasWholeDeadline);

export type GuardOptions = z.input<typeof guardSchema>;
export type Guard = z.output<typeof guardSchema>;

export interface Turn {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  /** Of the tool that gave this result. */
  name?: string | undefined;
  /** The framework says that the tool failed. */
  failed?: boolean;
}

/** What a model was given, in no provider's terms. */
export interface Conversation {
  turns: Turn[];
  /** The model saw more than `turns` hold: a picture, a file, or a search or history on the provider's side. */
  hasUnread: boolean;
  /** JSON was asked for. */
  isStructured: boolean;
}

export type ReplyReport = Report & {
  /** False when the reply went through as it was, for `reason`. */
  checked: boolean;
  reason?: string;
  blocked?: true;
  /** Which of the reply's texts it is of: a choice's index, or a part's. */
  part?: string;
};
