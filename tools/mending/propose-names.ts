import type { Range } from '../../domain/text.ts';
import { suspicionOf } from '../judging/suspects.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { findTerms, findWords, type Word } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import { findPlaces, type Place } from './find-places.ts';
import { fitName, type Mention } from './fit-name.ts';
import type { Lesson } from './lessons.ts';
import { isField, isKey, isListed } from './slots.ts';

/** How alike the surroundings of the two names must be. */
const MATCH = { known: 0.9, long: 0.7 };
const LONG = 8;
const PLAINLY_WRONG = 0.9;
const FULL_NAME = /^\p{Lu}[^\s,]*(?: \p{Lu}[^\s,]*){0,2}$/u;
const NO_PERSON = /\b(?:the|in|at|near) $/i;

/** Whether the evidence has this half of a place: in the place `given`, if there is one. */
type IsRight = (half: Range, given: Place | undefined) => boolean;

/** For each suspect name, the evidence's names that the statement does not use already. */
export function proposeNames({ statement, language, suspects, passages, words: judged }: Fault): Candidate[] {
  const words = findWords(statement, language);
  const used = findTerms(statement, language);
  const known = findTerms(passages.map(({ text }) => text).join('\n'), language);
  const isKnown = (terms: Set<string>) => [...terms].every((term) => known.has(term));
  const units = findQuantities(statement, language).flatMap(({ unit }) => unit ?? []);
  const names = findNames(statement, language);
  const placesIn = (text: string, all: Range[]) => (language === 'en' ? findPlaces(text, all) : []);
  const places = placesIn(statement, names);
  const doubted = names.flatMap((name): { name: Range; part: Range }[] => {
    const parts = words.filter((word) => overlaps(word, name));
    const atFault = parts.filter((word) => suspects.some((run) => overlaps(run, word)));
    const [first, last] = [atFault[0], atFault.at(-1)];
    if (!first || !last || units.some((unit) => overlaps(unit, name))) return [];
    // A long run such as "Texas Governor Doug Ducey" is several names, of which one may be wrong.
    const isSeveral = parts.length > 2 && 2 * atFault.length <= parts.length;
    return [{ name, part: isSeveral ? { start: first.start, end: last.end } : name }];
  });
  return passages.flatMap((passage, rank) => {
    if (passage.language !== language) return [];
    const passageWords = findWords(passage.text, language);
    const given = findNames(passage.text, language);
    const givenPlaces = placesIn(passage.text, given);
    const isRight: IsRight = (half, place) => {
      const name = sliceOf(statement, half);
      return place ? sliceOf(passage.text, place).includes(name) : isKnown(findTerms(name, language));
    };
    return given.flatMap((found) => {
      if (isKey(passage.text, found)) return [];
      const text = sliceOf(passage.text, found);
      const terms = [...findTerms(text, language)];
      return doubted.flatMap(({ name, part }): Candidate[] => {
        // "Form B-63" takes the place of all of "Form B-19".
        const isRepeated = (word: Word) => overlaps(word, name) && !overlaps(word, part) && terms.includes(word.term);
        const claimed = words.some(isRepeated) ? name : part;
        const own = findTerms(sliceOf(statement, claimed), language);
        // A longer or shorter form of the same name corrects nothing.
        if (terms.every((term) => used.has(term)) || [...own].every((term) => terms.includes(term))) return [];
        const before = (list: typeof words, start: number) => list.findLast(({ end }) => end <= start)?.term;
        const match =
          likeness(termsAround(words, claimed), termsAround(passageWords, found)) +
          Number(before(words, claimed.start) === before(passageWords, found.start)) +
          Number(terms.some((term) => own.has(term)));
        // A list may lack an item without another being meant, and a field's name is no wrong name.
        if (
          isField(sliceOf(statement, claimed), passages) ||
          (isListed(statement, claimed) && !isListed(passage.text, found))
        )
          return [];
        // A name that the evidence has too may only be misread, and a long sentence hides a wrong one from the judge.
        const mayBeMisread = isKnown(own) && suspicionOf(judged, claimed) < PLAINLY_WRONG;
        const needed = mayBeMisread ? MATCH.known : used.size > LONG ? MATCH.long : 0;
        if (match < needed) return [];
        const fit = match - Number(terms.some((term) => used.has(term) && !own.has(term))) * 2 - rank / 2;
        const [old, fresh] = widen(claimed, found, places, givenPlaces, isRight);
        const [from, to] = [
          { ...old, text: statement },
          { ...fresh, text: passage.text },
        ];
        const edit = fitName(from, to, language);
        const basis = { passage, text: sliceOf(passage.text, fresh) };
        return edit ? [{ ...edit, fit, kind: 'name', basis, lesson: lessonOf(from, to, language) }] : [];
      });
    });
  });
}

/**
 * The words to take out, and those to put in. A town and its region go together, unless the evidence bears out the half
 * that would stay.
 */
function widen(claimed: Range, found: Range, own: Place[], theirs: Place[], isRight: IsRight) {
  const [place, other] = [own.find((one) => overlaps(one, claimed)), theirs.find((one) => overlaps(one, found))];
  if (!place || isRight(overlaps(place.town, claimed) ? place.region : place.town, other))
    return [claimed, found] as const;
  return [place, other ?? found] as const;
}

/** Another mention is the whole name or, for a person, the surname alone. */
function lessonOf(claimed: Mention, found: Mention, language: string): Lesson {
  const [wrong, right] = [sliceOf(claimed.text, claimed), sliceOf(found.text, found)];
  const isPerson = wrong.includes(' ') && [claimed, found].every(mayBePerson);
  const [mark = wrong, rightEnd = right] = isPerson ? [wrong, right].map((name) => name.split(' ').at(-1)) : [];
  const forms = new Map([[mark, rightEnd] as const, [wrong, right]]);
  return {
    mark: mark === rightEnd ? wrong : mark,
    isPerson,
    apply: (text) =>
      findNames(text, language).flatMap(({ start, end }) => {
        const name = text.slice(start, end);
        // In a heading, the words after a name have capitals too.
        const old = name.startsWith(`${wrong} `) && wrong.includes(' ') ? wrong : name;
        const replacement = forms.get(old);
        if (!replacement || replacement === old) return [];
        return fitName({ text, start, end: start + old.length }, found, language, replacement) ?? [];
      }),
  };
}

function mayBePerson({ text, start, end }: Mention): boolean {
  return FULL_NAME.test(text.slice(start, end)) && !NO_PERSON.test(text.slice(Math.max(0, start - 6), start));
}
