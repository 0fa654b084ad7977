import { suspicionOf } from '../judging/suspects.ts';
import { applyEdits } from '../text/edits.ts';
import { type Candidate, editsOf, type Fault } from './candidate.ts';
import { doubtsOnlyTitle } from './may-be-right.ts';
import { proposeNames } from './propose-names.ts';
import { proposeValues } from './propose-values.ts';

const SUSPICION_WEIGHT = 8;

/** The distinct edits that some proposers offer for a refuted statement, the best fitting first. */
export function proposeEdits(fault: Fault, proposers = [proposeValues, proposeNames]): Candidate[] {
  if (doubtsOnlyTitle(fault)) return [];
  const seen = new Set([fault.statement]);
  const suspicionIn = (candidate: Candidate) => {
    const edits = editsOf(candidate);
    return suspicionOf(fault.words, { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0 });
  };
  return proposers
    .flatMap((propose) => propose(fault))
    .map((candidate) => ({ ...candidate, fit: candidate.fit + SUSPICION_WEIGHT * suspicionIn(candidate) }))
    .sort((a, b) => b.fit - a.fit)
    .filter((candidate) => {
      const result = applyEdits(fault.statement, editsOf(candidate));
      return !seen.has(result) && seen.add(result);
    });
}
