import { compareQuantities, sameNoun } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { restateQuantity } from '../quantities/restate-quantity.ts';
import { applyEdits } from '../text/edits.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';

/** For each suspect number, date or time, the evidence's conflicting ones, in the answer's own format. */
export function proposeValues({ statement: written, language, suspects, passages }: Fault): Candidate[] {
  const statement = withoutDeniedBounds(written, language);
  const words = findWords(statement, language);
  const doubted = findQuantities(statement, language).filter((value) => suspects.some((run) => overlaps(run, value)));
  return passages.flatMap((passage, rank) => {
    const passageWords = findWords(passage.text, language);
    return findQuantities(passage.text, passage.language).flatMap((found) =>
      doubted.flatMap((claimed): Candidate[] => {
        const edit =
          compareQuantities(claimed, found) === 'conflicts' && restateQuantity(statement, claimed, found, language);
        if (!edit) return [];
        const surroundings = likeness(termsAround(words, claimed), termsAround(passageWords, found));
        const fit = 2 + surroundings + (sameNoun(claimed, found) ? 2 : 0) - rank / 2;
        return [{ ...edit, fit, kind: 'value', basis: { passage, text: sliceOf(passage.text, found) } }];
      }),
    );
  });
}

/** No value can restate "more than six", but one can in "do not take more than six". Offsets are kept. */
function withoutDeniedBounds(statement: string, language: string): string {
  const edits = findQuantities(statement, language).flatMap(({ start, number, unit, bound }) => {
    const end = Math.min(number?.start ?? start, unit?.start ?? Number.POSITIVE_INFINITY);
    const isDenied = (bound === 'more' || bound === 'less') && hasNegation(statement.slice(0, start));
    return isDenied && start < end ? [{ start, end, replacement: ' '.repeat(end - start) }] : [];
  });
  return applyEdits(statement, edits);
}
