import { isOffSubject } from '../tools/evidence/focused-passage.ts';
import { isOnlyUnknown } from '../tools/judging/harmonise.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { doubtsOnlyTitle } from '../tools/mending/may-be-right.ts';
import { applyEdits } from '../tools/text/edits.ts';
import { overlaps, sliceOf } from '../tools/text/ranges.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Judged } from './assess.ts';
import { candidatesFor, faultOf } from './candidates.ts';
import { holdIfOutdated } from './hold-if-outdated.ts';
import { type Argument, type JudgeOptions, judgeClaim } from './judge.ts';
import { testRefutation } from './test-refutation.ts';

/** The least probability of "refuted" worth a test. Outside evidence is incomplete, so it takes more there. */
const SUSPECTED = { closed: 0.1, open: 0.3 };
const SURE = 0.85;
const MAX_TRIALS = 2;

type Accused = Pick<Judged, 'query' | 'passages' | 'winner' | 'opponent'>;

/** The argument that stands for a claim at fault. */
export async function crossExamine(judged: Accused, closedWorld: boolean, options: JudgeOptions): Promise<Argument> {
  if (judged.winner.held || judged.winner.conflicts) return judged.winner;
  if (isAboutNull(judged.winner) || doubtsOnlyTitle(faultOf(judged))) return asUnsupported(judged.winner);
  const tested = await testRefutation(judged, options);
  const winner = await trySwaps({ ...judged, winner: tested }, closedWorld, options);
  return holdIfOutdated({ ...judged, winner }, closedWorld, options.asOf);
}

/** Null is not false, whatever the fields beside it say. */
function isAboutNull({ verdict, frame: { input }, judgement }: Argument): boolean {
  if (verdict !== 'refuted') return false;
  const suspects = findSuspects(input.statement, input.language, judgement);
  const terms = suspects.flatMap((run) => [...findTerms(sliceOf(input.statement, run), input.language)]);
  return terms.length > 0 && terms.every((term) => isOnlyUnknown(term, input));
}

function asUnsupported(winner: Argument): Argument {
  const { refuted, unsupported } = winner.judgement;
  return {
    ...winner,
    verdict: 'unsupported',
    judgement: { ...winner.judgement, refuted: 0, unsupported: refuted + unsupported },
  };
}

/**
 * A judge can be sure of a fault, yet not whether the evidence's own figure or name is about the same thing. It is,
 * if putting it in makes the claim supported; the claim is then refuted.
 */
async function trySwaps(judged: Accused, closedWorld: boolean, options: JudgeOptions): Promise<Argument> {
  const { query, passages, winner } = judged;
  const { refuted, unsupported } = winner.judgement;
  if (1 - winner.support < SURE || refuted >= SURE || refuted < SUSPECTED[closedWorld ? 'closed' : 'open'])
    return winner;
  // Two names can both be true, as two places where someone lived; two figures for one thing rarely are.
  const swaps = candidatesFor(judged).filter(
    ({ kind, basis }) =>
      (kind === 'value' || (kind === 'name' && refuted > unsupported)) && !(basis && isOffSubject(basis.passage)),
  );
  const together = swaps.filter(
    (swap, at) => swap.kind === 'value' && !swaps.slice(0, at).some((better) => overlaps(better, swap)),
  );
  const trials = [...swaps.slice(0, MAX_TRIALS).map((swap) => [swap]), ...(together.length > 1 ? [together] : [])];
  for (const edits of trials) {
    const statement = applyEdits(
      query.statement,
      edits.toSorted((a, b) => a.start - b.start),
    );
    const trial = await judgeClaim({ ...query, statement }, passages, options);
    if (trial.judgement.supported < SURE) continue;
    return {
      ...winner,
      verdict: 'refuted',
      judgement: { ...winner.judgement, refuted: refuted + unsupported, unsupported: 0 },
    };
  }
  return winner;
}
