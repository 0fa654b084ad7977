import { compareQuantities, sameNoun } from '../quantities/compare-quantities.ts';
import { converts } from '../quantities/converts.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { isInName } from '../quantities/is-in-name.ts';
import { isAmount, type Quantity } from '../quantities/quantity.ts';
import { restateQuantity } from '../quantities/restate-quantity.ts';
import { applyEdits } from '../text/edits.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import type { Lesson } from './lessons.ts';

const EVERY_DAY = /\b(?:daily|every day|days a week)\b/;

/** For each suspect number, date or time, the evidence's conflicting ones, in the answer's own format. */
export function proposeValues({ statement: written, language, suspects, passages }: Fault): Candidate[] {
  const statement = withoutDeniedBounds(written, language);
  const words = findWords(statement, language);
  const values = findQuantities(statement, language);
  const doubted = values.filter(
    (value, at) => suspects.some((run) => overlaps(run, value)) && !converts(values[at - 1], value),
  );
  const spansDays = values.filter(({ kind }) => kind === 'weekday').length > 1 || EVERY_DAY.test(statement);
  /** How well a bare count fits in the first passage. One from a later passage, as a review's stars, must fit better. */
  const agreement = (claimed: Quantity, rank: number) =>
    passages.slice(0, claimed.kind === 'number' ? Math.min(1, rank) : 0).reduce((best, { text, language: written }) => {
      const equal = findQuantities(text, written).filter((found) => compareQuantities(claimed, found) === 'equal');
      const around = (found: Quantity) =>
        likeness(termsAround(words, claimed), termsAround(findWords(text, language), found));
      return Math.max(best, ...equal.map((found) => around(found) + (sameNoun(claimed, found) ? 2 : 0)));
    }, -Infinity);
  // Where opening hours differ by day, no one time or weekday makes a sentence about several days true.
  const times = passages
    .flatMap(({ text, language }) => findQuantities(text, language))
    .filter(({ kind }) => kind === 'time');
  const isTimetable = spansDays && new Set(times.map(({ value }) => value)).size > 2;
  return passages.flatMap((passage, rank) => {
    const passageWords = findWords(passage.text, language);
    const given = findQuantities(passage.text, passage.language);
    return given
      .filter(({ kind }) => !isTimetable || (kind !== 'time' && kind !== 'weekday'))
      .flatMap((found) =>
        doubted.flatMap((claimed): Candidate[] => {
          const edit =
            compareQuantities(claimed, found) === 'conflicts' && restateQuantity(statement, claimed, found, language);
          if (!edit || (language === 'en' && namesInsteadOfCounts(statement, claimed, passage.text, found))) return [];
          const surroundings = likeness(termsAround(words, claimed), termsAround(passageWords, found));
          if (agreement(claimed, rank) >= surroundings + (sameNoun(claimed, found) ? 2 : 0)) return [];
          const fit = 2 + surroundings + (sameNoun(claimed, found) ? 2 : 0) - rank / 2;
          const basis = { passage, text: sliceOf(passage.text, found) };
          return [{ ...edit, fit, kind: 'value', basis, lesson: lessonOf(statement, claimed, found, language) }];
        }),
      );
  });
}

/** The figure in a name may correct another name, but not a count. */
function namesInsteadOfCounts(statement: string, claimed: Quantity, passage: string, found: Quantity): boolean {
  return !!claimed.nouns && !sameNoun(claimed, found) && isInName(passage, found) && !isInName(statement, claimed);
}

/** Another mention has the same value, and counts the same thing. */
function lessonOf(statement: string, claimed: Quantity, found: Quantity, language: string): Lesson {
  const isSame = (other: Quantity) =>
    other.kind === claimed.kind && other.value === claimed.value && (!isAmount(other) || sameNoun(other, claimed));
  return {
    mark: sliceOf(statement, claimed.number ?? claimed.year ?? claimed.day ?? claimed),
    apply: (text) =>
      findQuantities(text, language)
        .filter(isSame)
        .flatMap((other) => restateQuantity(text, other, found, language) ?? []),
  };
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
