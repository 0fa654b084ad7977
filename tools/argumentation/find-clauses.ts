import type { Range } from '../../domain/text.ts';
import { sliceOf } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';

const SEAM = /; |,? (?:and|but|yet|while|whereas|although|though|which|so) (?=\p{Ll})/gu;

/** The clauses of an English sentence with enough terms to be judged alone. None when it has only one. */
export function findClauses(statement: string, fewestTerms: number): Range[] {
  const seams = [...statement.matchAll(SEAM)];
  if (!seams.length) return [];
  const starts = [0, ...seams.map(({ 0: seam, index }) => index + seam.length)];
  return starts
    .map((start, at) => ({ start, end: seams[at]?.index ?? statement.length }))
    .filter((clause) => findTerms(sliceOf(statement, clause), 'en').size >= fewestTerms);
}
