import type { Passage } from '../../domain/evidence.ts';
import type { Judgement } from '../../domain/judge.ts';
import type { Range, Replacement } from '../../domain/text.ts';

/** A refuted statement, as those who propose its repair see it. */
export interface Fault {
  statement: string;
  language: string;
  suspects: Range[];
  words: Judgement['words'];
  /** What may be copied from, the most telling first. */
  passages: Passage[];
}

/** An edit of the statement. It is only a guess until the judge has passed it. */
export interface Candidate extends Replacement {
  /** How well the evidence's surroundings match the statement's; the best few are tried. */
  fit: number;
  /** Other `words` may turn the statement into its opposite. */
  kind: 'value' | 'name' | 'words';
  /** The words of the evidence that it takes, and where. */
  basis?: { passage: Passage; text: string };
}
