import type { FindAnswers } from '../domain/encoder.ts';
import type { Passage } from '../domain/evidence.ts';
import type { RepairPolicy } from '../domain/policy.ts';
import type { Edit } from '../domain/report.ts';
import type { Replacement } from '../domain/text.ts';
import type { Lesson } from '../tools/mending/lessons.ts';
import type { Assessor, Finding, Judged } from './assess.ts';
import type { JudgeOptions } from './judge.ts';

export type OpenFault = Finding & Judged;

/** Edits of `block` for a fault that no small edit from the evidence mends. They are checked like any other. */
export type Rewrite = (block: string, fault: OpenFault) => Promise<Replacement[] | undefined>;

export interface Menders extends Pick<JudgeOptions, 'judgeFor'>, RepairPolicy {
  assessor: Assessor;
  /** Gives nothing when its model cannot be had. */
  findAnswers?: FindAnswers | undefined;
  rewrite?: Rewrite | undefined;
}

/** What is proposed for one fault. */
export interface Mend {
  kind: Edit['kind'];
  /** On the block. */
  edits: Replacement[];
  /** What it takes its words from. */
  passages?: Passage[];
  lessons?: Lesson[];
  /** A detail that nothing backs is left in the sentence. */
  isPartial?: boolean;
}
