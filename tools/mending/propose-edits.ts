import { applyEdits } from '../text/edits.ts';
import type { Candidate, Fault } from './candidate.ts';
import { proposeNames } from './propose-names.ts';
import { proposeOpposites } from './propose-opposites.ts';
import { proposePhrases } from './propose-phrases.ts';
import { proposeValues } from './propose-values.ts';

const PROPOSERS = [proposeValues, proposeNames, proposePhrases, proposeOpposites];

/** Distinct edits that might mend a refuted statement, the best fitting first. */
export function proposeEdits(fault: Fault): Candidate[] {
  const seen = new Set([fault.statement]);
  return PROPOSERS.flatMap((propose) => propose(fault))
    .sort((a, b) => b.fit - a.fit)
    .filter((candidate) => {
      const result = applyEdits(fault.statement, [candidate]);
      return !seen.has(result) && seen.add(result);
    });
}
