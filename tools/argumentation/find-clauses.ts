import type { Range } from '../../domain/text.ts';
import { sliceOf } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';

const SEAM = /; |,? (?:and|but|yet|while|whereas|although|though|which|so) (?=\p{Ll})/gu;
const FEWEST_WORDS = 4;

/** The clauses of an English sentence that say enough to be judged alone. None when it has only one. */
export function findClauses(statement: string): Range[] {
  const seams = [...statement.matchAll(SEAM)];
  if (!seams.length) return [];
  const starts = [0, ...seams.map(({ 0: seam, index }) => index + seam.length)];
  return starts
    .map((start, at) => ({ start, end: seams[at]?.index ?? statement.length }))
    .filter((clause) => findTerms(sliceOf(statement, clause), 'en').size >= FEWEST_WORDS);
}
