import type { Embed, FindAnswers, Rank } from './encoder.ts';
import type { Judge } from './judge.ts';
import type { FindManipulation } from './manipulation.ts';

/** All that the agents ask of the configured models, for one request. The models may be on another machine. */
export interface Inference {
  /** The judge that reads all of these languages. It rejects when its model cannot be had. */
  judgeFor(languages: string[]): Promise<Judge>;
  embed: Embed;
  rank: Rank;
  /** Absent when there is no such model. It gives nothing when its model cannot be had. */
  findAnswers?: FindAnswers | undefined;
  findManipulation: FindManipulation;
  /** Of the setup, and of the judges given so far. */
  fingerprint(): string;
}
