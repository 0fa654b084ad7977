import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import type { Judge, Judgement } from '../domain/judge.ts';
import { type Frame, frameClaim } from '../tools/judging/frame-claim.ts';

/** A judge's reading of one statement against some passages. */
export interface Argument {
  frame: Frame;
  judgement: Judgement;
  verdict: 'supported' | 'refuted' | 'unsupported' | 'no-claim';
  /** The probability that nothing is wrong with the statement. */
  support: number;
}

export interface JudgeOptions {
  /** The judge that reads all of these languages. It rejects when its model cannot be had. */
  judgeFor(languages: string[]): Promise<Judge>;
  strictness: number;
}

/** A sentence goes unreported only when it is clearly no claim. */
const SURELY_NO_CLAIM = 0.6;

export async function judgeClaim(query: EvidenceQuery, passages: Passage[], options: JudgeOptions): Promise<Argument> {
  const frame = frameClaim(query, passages);
  const judge = await options.judgeFor([query.language, ...frame.chosen.map(({ language }) => language)]);
  const judgement = await judge.judge(frame.input);
  const { supported, refuted, unsupported, notAClaim } = judgement;
  const support = passages.length ? Math.round((supported + notAClaim) * 1e4) / 1e4 : 0;

  const about = (verdict: Argument['verdict']) => ({ frame, judgement, verdict, support: Math.min(1, support) });
  if (notAClaim >= SURELY_NO_CLAIM) return about('no-claim');
  if (!passages.length) return about('unsupported');
  if (support >= options.strictness) return about(notAClaim > supported ? 'no-claim' : 'supported');
  return about(refuted > unsupported ? 'refuted' : 'unsupported');
}
