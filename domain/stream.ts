import { z } from 'zod';
import type { CheckEvent } from './events.ts';
import type { Edit, RepairReport } from './report.ts';
import type { Request } from './request.ts';
import type { Range } from './text.ts';

export const deadlineFields = {
  deadlineMs: z.int().min(1).max(3_600_000).optional().describe('The longest that a finished sentence is held back.'),
  onDeadline: z
    .enum(['release', 'withhold', 'fail'])
    .optional()
    .describe('What then becomes of it: it goes out as it is, it is left out, or the stream fails.'),
};

export const hasWholeDeadline = [
  (given: { deadlineMs?: unknown; onDeadline?: unknown }) => (given.deadlineMs === undefined) === !given.onDeadline,
  'a deadline needs both its time and what to do when it passes: release, withhold or fail',
] as const;

export const deadlineSchema = z.object(deadlineFields).refine(...hasWholeDeadline);

export type Deadline = z.infer<typeof deadlineSchema>;

/** An answer in pieces of any size, as a model writes it. */
export type Chunks = string | Iterable<string> | AsyncIterable<string>;

export type StreamRequest = Omit<Request, 'text'> & { text: Chunks };

export type StreamEvent<Result = RepairReport> =
  | Extract<CheckEvent, { type: 'claim' | 'edit' }>
  /** The next piece of the mended answer, which is final. It follows its claims and edits. */
  | { type: 'text'; text: string }
  | { type: 'report'; report: Result };

/** What the orchestrator takes at a time: a block of a whole answer, or about a sentence of a stream. */
export interface Step extends Range {
  /** The answer, as far as it may be looked at. */
  text: string;
  /** What it is read after, such as a table's header. Undefined when it goes on in the block of the step before. */
  head: string | undefined;
  /** No prose follows. */
  isLast: boolean;
  /** It ends in a numbered list, which may go on. */
  isNumbered?: boolean;
  /** When it was complete, by `performance.now`. */
  since?: number;
}

/** A statement that the judge has refuted, with the evidence's values that could stand in it, the likeliest first. */
export interface Refutation {
  statement: string;
  language: string;
  paragraph: string;
  support: number;
  swaps: (Range & { value: string; passage: string })[];
}

/** A statement that the judge finds unsupported, with the words that it doubts. */
export type Doubt = Omit<Refutation, 'swaps'> & { suspects: Range[] };

/** What a conversation asks beyond the usual checks. */
export interface Oversight {
  /** Why a statement is unsupported whatever the judge makes of it; undefined for most. */
  objection(statement: string): string | undefined;
  /** Why absence from the evidence proves nothing, if the model saw more than can be read here. */
  unread: string | undefined;
  /** Whether a refuted statement may be right all the same. It is then unsupported, and never edited. */
  excuses(refutation: Refutation): boolean;
  /** Whether an unsupported statement passes after all, or is reported but never cut; undefined when neither. */
  weighs(doubt: Doubt): 'supported' | 'kept' | undefined;
  /** Whether these edits of `block`, which mend one fault, may be made. */
  admits(edits: (Range & Pick<Edit, 'replacement' | 'kind' | 'evidence'>)[], block: string): boolean;
}

export interface StreamOptions extends Deadline {
  /** False only checks: the text goes out unchanged, and the report has no `repair`. */
  mends?: boolean;
  oversight?: Oversight;
}
