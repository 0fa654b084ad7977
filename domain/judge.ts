import type { Range } from './text.ts';

export interface JudgeInput {
  statement: string;
  language: string;
  /** The passages chosen for the statement, as one text. */
  premise: string;
  premiseLanguage: string;
  /** The statement's terms that occur anywhere in the evidence, in the premise or not. */
  evidenceTerms: string[];
  /** Those that occur in the question. */
  questionTerms: string[];
}

export const OUTCOMES = ['supported', 'refuted', 'unsupported', 'notAClaim'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** The outcomes' probabilities, which add up to 1. */
export interface Judgement extends Record<Outcome, number> {
  /** The statement's words, each with the probability that it is at fault. */
  words: (Range & { suspicion: number })[];
}

/** How likely a sentence is to be ungrammatical, and each word to stand where it breaks. */
export type Proofread = (sentence: string, language: string) => Promise<Pick<Judgement, 'words'> & { garbled: number }>;

export interface Judge {
  /** Names the encoder's weights and the head. */
  readonly fingerprint: string;
  judge(input: JudgeInput): Promise<Judgement>;
  /** Absent for a model that has no fluency head. */
  proofread?: Proofread | undefined;
}
