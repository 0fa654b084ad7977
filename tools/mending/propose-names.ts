import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { withArticle } from '../text/with-article.ts';
import { findTerms, findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import type { Lesson } from './lessons.ts';
import { isField, isKey, isListed } from './slots.ts';

/** How alike the surroundings of the two names must be. */
const MATCH = { known: 0.9, long: 0.7 };
const LONG = 8;

/** For each suspect name, the evidence's names that the statement does not use already. */
export function proposeNames({ statement, language, suspects, passages }: Fault): Candidate[] {
  const words = findWords(statement, language);
  const used = findTerms(statement, language);
  const known = findTerms(passages.map(({ text }) => text).join('\n'), language);
  const isKnown = (terms: Set<string>) => [...terms].every((term) => known.has(term));
  const units = findQuantities(statement, language).flatMap(({ unit }) => unit ?? []);
  const doubted = findNames(statement, language).flatMap((name): Range[] => {
    const parts = words.filter((word) => overlaps(word, name));
    const atFault = parts.filter((word) => suspects.some((run) => overlaps(run, word)));
    const [first, last] = [atFault[0], atFault.at(-1)];
    if (!first || !last || units.some((unit) => overlaps(unit, name))) return [];
    // A long run such as "Texas Governor Doug Ducey" is several names, of which one may be wrong.
    return [parts.length > 2 && 2 * atFault.length <= parts.length ? { start: first.start, end: last.end } : name];
  });
  return passages.flatMap((passage, rank) => {
    if (passage.language !== language) return [];
    const passageWords = findWords(passage.text, language);
    return findNames(passage.text, language).flatMap((found) => {
      if (isKey(passage.text, found)) return [];
      const text = sliceOf(passage.text, found);
      const terms = [...findTerms(text, language)];
      return doubted.flatMap((claimed): Candidate[] => {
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
        const needed = isKnown(own) ? MATCH.known : used.size > LONG ? MATCH.long : 0;
        if (match < needed) return [];
        const fit = match - Number(terms.some((term) => used.has(term) && !own.has(term))) * 2 - rank / 2;
        const edit = withArticle(statement, { start: claimed.start, end: claimed.end, replacement: text }, language);
        const lesson = lessonOf(sliceOf(statement, claimed), text, language);
        return [{ ...edit, fit, kind: 'name', basis: { passage, text }, lesson }];
      });
    });
  });
}

/** Another mention is the whole name or, as with a surname, its last word alone. */
function lessonOf(wrong: string, right: string, language: string): Lesson {
  const [mark = wrong, rightEnd = right] = [wrong, right].map((name) => name.split(' ').at(-1));
  const forms = new Map([[mark, rightEnd] as const, [wrong, right]]);
  return {
    mark: mark === rightEnd ? wrong : mark,
    apply: (text) =>
      findNames(text, language).flatMap(({ start, end }) => {
        const name = text.slice(start, end);
        // In a heading, the words after a name have capitals too.
        const found = name.startsWith(`${wrong} `) && wrong !== mark ? wrong : name;
        const replacement = forms.get(found);
        const edit = replacement && replacement !== found && { start, end: start + found.length, replacement };
        return edit ? withArticle(text, edit, language) : [];
      }),
  };
}
