import type { Candidate } from '../mending/candidate.ts';
import { compareQuantities } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { overlaps } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';

/** Whether two sources would put different things in the same place. A rounded figure or a shorter name is the same. */
export function correctionsDiffer(a: Candidate | undefined, b: Candidate | undefined): boolean {
  if (!a?.basis || !b?.basis || !overlaps(a, b) || a.replacement === b.replacement) return false;
  const read = <Result>(find: (text: string, language: string) => Result) =>
    [a.basis, b.basis].map((basis) => find(basis?.text ?? '', basis?.passage.language ?? '')) as [Result, Result];
  const [[one], [other]] = read(findQuantities);
  if (one && other)
    return compareQuantities(one, other) === 'conflicts' && compareQuantities(other, one) === 'conflicts';
  const [terms, others] = read(findTerms);
  const isWithin = (part: Set<string>, whole: Set<string>) => [...part].every((term) => whole.has(term));
  return a.kind === 'name' && b.kind === 'name' && !isWithin(terms, others) && !isWithin(others, terms);
}
