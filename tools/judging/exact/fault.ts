import type { Passage } from '../../../domain/evidence.ts';
import type { Evidence } from '../../../domain/report.ts';
import type { Range } from '../../../domain/text.ts';

/** What an exact check found wrong with a sentence. */
export interface ExactFault {
  verdict: 'refuted' | 'unsupported';
  /** In the block, since links and citation marks are no part of the statement. */
  range: Range;
  /** Holds no words of a private source. */
  reason: string;
  /** How it can be put right: with these words from its evidence, or by restoring a quotation's own. */
  mend?: { replacement: string } | 'restore' | undefined;
  evidence: { passage: Passage; stance: Evidence['stance'] }[];
}
