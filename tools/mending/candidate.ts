import type { Passage } from '../../domain/evidence.ts';
import type { Judgement } from '../../domain/judge.ts';
import type { Range, Replacement } from '../../domain/text.ts';
import { suspicionOf } from '../judging/suspects.ts';
import type { Lesson } from './lessons.ts';

/** A faulty statement, as those who propose its repair see it. */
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
  /** Edits elsewhere in the statement that belong to it. */
  also?: Replacement[];
  /** How well the evidence's surroundings match the statement's; the best few are tried. */
  fit: number;
  /** A `flip` turns the statement into its opposite, and other `words` may. */
  kind: 'value' | 'name' | 'words' | 'flip' | 'roles' | 'cut' | 'sentence';
  /** Set when nothing in how it was made keeps the grammar whole, so that it must be proofread. */
  loose?: boolean;
  /** The words of the evidence that it takes, and where. */
  basis?: { passage: Passage; text: string };
  lesson?: Lesson;
}

export function editsOf({ start, end, replacement, also = [] }: Candidate): Replacement[] {
  return [{ start, end, replacement }, ...also].sort((a, b) => a.start - b.start);
}

const WORST_SHARE = 0.8;

/** To change any lesser suspect would dodge the error: "X finished last" for a race that Y won. */
export function worstSuspects({ suspects, words }: Fault): Range[] {
  const highest = Math.max(...suspects.map((run) => suspicionOf(words, run)));
  return suspects.filter((run) => suspicionOf(words, run) >= WORST_SHARE * highest);
}
