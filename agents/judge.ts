import type { Preferences } from '../domain/argument.ts';
import { FactmendError } from '../domain/errors.ts';
import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import type { FactConflict, GraphEvidence } from '../domain/graph.ts';
import type { Judge, Judgement } from '../domain/judge.ts';
import type { Stage } from '../domain/stage.ts';
import { aggregate, isDoubtful } from '../tools/judging/aggregate.ts';
import { type Frame, frameClaim, reframe } from '../tools/judging/frame-claim.ts';
import POOLING from '../tools/judging/weights/pooling.json' with { type: 'json' };
import { onlyAbstains } from '../tools/text/abstains.ts';
import { reconcile } from './reconcile.ts';

/** A judge's reading of one statement against some passages. */
export interface Argument {
  frame: Frame;
  judgement: Judgement;
  verdict: 'supported' | 'refuted' | 'unsupported' | 'no-claim';
  /** The probability that nothing is wrong with the statement. */
  support: number;
  /** A sentence to follow the claim's reason. It holds no words of a private source. */
  note?: string;
  /** The statement may be right after all, so repair must leave it alone. */
  held?: true;
  /** Set when the graph's rules refute the statement, and not the judge. */
  conflicts?: FactConflict[];
}

export interface JudgeOptions {
  /** The judge that reads all of these languages. It rejects when its model cannot be had. */
  judgeFor(languages: string[]): Promise<Judge>;
  strictness: number;
  preferences: Preferences;
  /** When the answer was written, as in the request. */
  asOf?: string | undefined;
  graph?: GraphEvidence | undefined;
  stage?: Stage | undefined;
}

/** A sentence goes unreported only when it is clearly no claim. */
const SURELY_NO_CLAIM = 0.6;
/** A word or two, as in "Hello!", leave the judge less sure either way. */
const BRIEF = { words: 2, noClaim: 0.3 };
/** To call a claim wrong takes more certainty than to say that nothing backs it. */
const REFUTED_WEIGHT = 0.6;

export async function judgeClaim(query: EvidenceQuery, passages: Passage[], options: JudgeOptions): Promise<Argument> {
  const hear = (evidence: Passage[]) => hearClaim(query, evidence, options);
  const argument = await hear(passages);
  const isAtFault = argument.verdict === 'refuted' || argument.verdict === 'unsupported';
  return isAtFault && passages.length ? reconcile(query, passages, argument, options.asOf, hear) : argument;
}

async function hearClaim(query: EvidenceQuery, passages: Passage[], options: JudgeOptions): Promise<Argument> {
  const { frame, judgement } = await readClaim(frameClaim(query, passages), options);
  const { supported, refuted, unsupported, notAClaim } = judgement;
  const support = passages.length ? Math.round((supported + notAClaim) * 1e4) / 1e4 : 0;

  const about = (verdict: Argument['verdict']) => ({ frame, judgement, verdict, support: Math.min(1, support) });
  const isBrief = judgement.words.length <= BRIEF.words && notAClaim > supported;
  if (notAClaim >= (isBrief ? BRIEF.noClaim : SURELY_NO_CLAIM)) return about('no-claim');
  if (!passages.length) return about('unsupported');
  if (unsupported + REFUTED_WEIGHT * refuted <= 1 - options.strictness)
    return about(notAClaim > supported ? 'no-claim' : 'supported');
  if (refuted > unsupported) return about('refuted');
  // That the sources are silent can be refuted, but no passage could back it.
  return about(onlyAbstains(query.statement) ? 'no-claim' : 'unsupported');
}

/** Most statements need one reading. A doubtful one gets more, and a learned pooling decides among them. */
async function readClaim(frame: Frame, options: JudgeOptions): Promise<Pick<Argument, 'frame' | 'judgement'>> {
  const first = await readFrame(frame, options);
  if (!isDoubtful(first) || frame.matches.all.length < 2) return { frame, judgement: first };
  const others = reframe(frame);
  const reread = async (other: Frame) =>
    other.input.premise === frame.input.premise ? first : readFrame(other, options);
  try {
    return { frame: others[0], judgement: aggregate(POOLING, [first, ...(await Promise.all(others.map(reread)))]) };
  } catch (error) {
    // A model with a short length limit cannot read the wide premise.
    if (error instanceof FactmendError && error.code === 'too-large') return { frame, judgement: first };
    throw error;
  }
}

export async function readFrame({ input, chosen }: Frame, { judgeFor }: JudgeOptions): Promise<Judgement> {
  return (await judgeFor([input.language, ...chosen.map(({ language }) => language)])).judge(input);
}
