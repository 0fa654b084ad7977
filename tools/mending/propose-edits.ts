import { suspicionOf } from '../judging/suspects.ts';
import { applyEdits } from '../text/edits.ts';
import type { Candidate, Fault } from './candidate.ts';
import { proposeNames } from './propose-names.ts';
import { proposeOpposites } from './propose-opposites.ts';
import { proposePhrases } from './propose-phrases.ts';
import { proposeValues } from './propose-values.ts';

const PROPOSERS = [proposeValues, proposeNames, proposePhrases, proposeOpposites];
const SUSPICION_WEIGHT = 8;

/** Distinct edits that might mend a refuted statement, the best fitting first. */
export function proposeEdits(fault: Fault): Candidate[] {
  const seen = new Set([fault.statement]);
  return PROPOSERS.flatMap((propose) => propose(fault))
    .map((candidate) => ({ ...candidate, fit: candidate.fit + SUSPICION_WEIGHT * suspicionOf(fault.words, candidate) }))
    .sort((a, b) => b.fit - a.fit)
    .filter((candidate) => {
      const result = applyEdits(fault.statement, [candidate]);
      return !seen.has(result) && seen.add(result);
    });
}
