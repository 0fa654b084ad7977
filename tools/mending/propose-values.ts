import { compareQuantities, sameNoun } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { restateQuantity } from '../quantities/restate-quantity.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';

/** For each suspect number, date or time, the evidence's conflicting ones, in the answer's own format. */
export function proposeValues({ statement, language, suspects, passages }: Fault): Candidate[] {
  const words = findWords(statement, language);
  const doubted = findQuantities(statement, language)
    .filter((value) => suspects.some((run) => overlaps(run, value)))
    .map((value): Quantity => {
      // "Do not take more than six" is a limit, which a value can restate, where "more than six" is not.
      const isDenied = hasNegation(statement.slice(0, value.start));
      return isDenied && value.bound === 'more' ? { ...value, bound: 'at-most' } : value;
    });
  return passages.flatMap((passage, rank) => {
    const passageWords = findWords(passage.text, language);
    return findQuantities(passage.text, passage.language).flatMap((found) =>
      doubted.flatMap((claimed): Candidate[] => {
        const edit =
          compareQuantities(claimed, found) === 'conflicts' && restateQuantity(statement, claimed, found, language);
        if (!edit) return [];
        const surroundings = likeness(termsAround(words, claimed), termsAround(passageWords, found));
        const fit = 2 + surroundings + (sameNoun(claimed, found) ? 2 : 0) - rank / 2;
        return [{ ...edit, fit, basis: { passage, text: sliceOf(passage.text, found) } }];
      }),
    );
  });
}
