import type { Passage } from '../domain/evidence.ts';
import type { Judgement } from '../domain/judge.ts';
import type { Range } from '../domain/text.ts';
import { findClauses } from '../tools/argumentation/find-clauses.ts';
import { isFocused } from '../tools/evidence/focused-passage.ts';
import { frameClaim, reframe } from '../tools/judging/frame-claim.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import { proposeValues } from '../tools/mending/propose-values.ts';
import { overlaps, sliceOf } from '../tools/text/ranges.ts';
import type { Judged } from './assess.ts';
import { candidatesFor } from './candidates.ts';
import { type Argument, type JudgeOptions, readFrame } from './judge.ts';

type Accused = Pick<Judged, 'query' | 'winner'>;

/** Probabilities of "refuted": worth a closer look; enough on the whole premise, on one passage, on one clause; sure. */
const REFUTED = { suspected: 0.1, whole: 0.5, alone: 0.6, clause: 0.75, sure: 0.85 };
/** A passage that the ranking model puts below this logit speaks of something else than the claim does. */
const RELEVANT = -2;
const MAX_RIVALS = 2;

type ClauseTest = { fewestTerms: number; proposers?: [typeof proposeValues] };
const FIGURES: ClauseTest = { fewestTerms: 3, proposers: [proposeValues] };

/**
 * Outside evidence is incomplete, and most of it was not written about the claim. So it refutes a claim only with a
 * passage on the same subject and the same matter, which the judge reads as a contradiction, alone or with the rest.
 */
export async function testRefutation(judged: Accused, options: JudgeOptions): Promise<Argument> {
  const { winner } = judged;
  const { frame, judgement } = winner;
  if (!frame.chosen.slice(0, 1).some(isFocused)) return findHiddenFigure(judged, options);
  const fault = judgement.refuted + judgement.unsupported;
  const as = (verdict: Argument['verdict'], refuted: number) => {
    return { ...winner, verdict, judgement: { ...judgement, refuted, unsupported: Math.max(0, fault - refuted) } };
  };
  const doubted = as('unsupported', Math.min(judgement.refuted, fault / 2));
  const speaking = frame.chosen.filter(
    (passage) => !isFocused(passage) || (passage.isOnSubject && (passage.relevance ?? RELEVANT) >= RELEVANT),
  );
  if (!speaking.length) return doubted;
  if (judgement.refuted >= REFUTED.sure) return winner;
  if (fault <= REFUTED.whole) return doubted;

  const alone = judgement.refuted >= REFUTED.suspected ? await hearAlone(judged, speaking, options) : 0;
  if (alone >= REFUTED.alone) return as('refuted', Math.max(judgement.refuted, Math.min(alone, fault)));
  if (judgement.refuted >= REFUTED.whole) return winner;
  const part = await hearClauses(judged, speaking, options);
  if (!part) return doubted;
  const chosen = [part.passage, ...speaking.filter((passage) => passage !== part.passage)];
  return { ...winner, verdict: 'refuted', judgement: part.judgement, frame: { ...frame, chosen, telling: 1 } };
}

/** With the request's own sources, an invention is a fault too, so its words stay suspect beside the wrong figure. */
async function findHiddenFigure(judged: Accused, options: JudgeOptions): Promise<Argument> {
  const { winner } = judged;
  const { frame, judgement } = winner;
  if (winner.verdict !== 'unsupported' || judgement.unsupported < REFUTED.sure) return winner;
  const part = await hearClauses(judged, frame.chosen, options, FIGURES);
  if (!part) return winner;
  const words = judgement.words.map((word, at) => {
    return { ...word, suspicion: Math.max(word.suspicion, part.judgement.words[at]?.suspicion ?? 0) };
  });
  return { ...winner, verdict: 'refuted', judgement: { ...part.judgement, words } };
}

/** Among several passages, one that plainly says otherwise can be drowned out. Gives the highest "refuted". */
async function hearAlone(judged: Accused, speaking: Passage[], options: JudgeOptions): Promise<number> {
  const rivals = candidatesFor(judged).slice(0, MAX_RIVALS);
  const readings = speaking
    .filter((passage, at) => at === 0 || rivals.some(({ basis }) => basis?.passage === passage))
    .map((passage) => readFrame(reframe({ ...judged.winner.frame, chosen: [passage] })[1], options));
  return Math.max(...(await Promise.all(readings)).map(({ refuted }) => refuted));
}

/** A wrong name or figure can hide beside a clause that the evidence knows nothing of. */
async function hearClauses(
  { query, winner }: Accused,
  speaking: Passage[],
  options: JudgeOptions,
  { proposers, fewestTerms }: ClauseTest = { fewestTerms: 4 },
) {
  const { statement, language } = query;
  const passages = speaking.filter(({ origin }) => !origin.private);
  const { words } = winner.judgement;
  const suspects = findSuspects(statement, language, winner.judgement, { enough: REFUTED.whole });
  const swaps = language === 'en' ? proposeEdits({ statement, language, suspects, passages, words }, proposers) : [];
  const trials = findClauses(statement, fewestTerms).flatMap((clause) => {
    const bases = swaps.flatMap((swap) => (overlaps(swap, clause) && swap.basis?.passage) || []);
    return [...new Set(bases)].slice(0, MAX_RIVALS).map((passage) => ({ clause, passage }));
  });
  for (const { clause, passage } of trials) {
    const frame = frameClaim({ ...query, statement: sliceOf(statement, clause).replace(/\.?$/, '.') }, [passage]);
    const judgement = await readFrame(frame, options);
    if (judgement.refuted >= REFUTED.clause) return { passage, judgement: placeIn(words, clause, judgement) };
  }
  return undefined;
}

/** A clause's judgement as the sentence's: no word outside it is at fault. */
function placeIn(words: Judgement['words'], clause: Range, judgement: Judgement): Judgement {
  const suspicions = new Map(judgement.words.map(({ start, suspicion }) => [clause.start + start, suspicion]));
  return { ...judgement, words: words.map((word) => ({ ...word, suspicion: suspicions.get(word.start) ?? 0 })) };
}
