import { findQuantities } from '../quantities/find-quantities.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { withArticle } from '../text/with-article.ts';
import { findWords, type Word } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';

const MAX_WORDS = 2;

/**
 * For a suspect word or two, what the evidence has between the same neighbours: "heart rate decreased in" for "heart
 * rate increased in". The shared neighbours are what make the new words fit the sentence's grammar.
 */
export function proposePhrases({ statement, language, suspects, passages }: Fault): Candidate[] {
  const words = findWords(statement, language);
  const values = findQuantities(statement, language);
  return suspects.flatMap((suspect) => {
    const first = words.findIndex((word) => overlaps(word, suspect));
    const last = words.findLastIndex((word) => overlaps(word, suspect));
    if (last - first >= MAX_WORDS || values.some((value) => overlaps(value, suspect))) return [];
    const [before, after] = [words[first - 1], words[last + 1]];
    const around = termsAround(words, suspect);

    return passages.flatMap((passage, rank) => {
      const others = passage.language === language ? findWords(passage.text, language) : [];
      const isSame = (own: Word | undefined, other: Word | undefined) =>
        (own && sliceOf(statement, own).toLowerCase()) === (other && sliceOf(passage.text, other).toLowerCase());
      return others.flatMap((opening, at): Candidate[] => {
        const closing = others[at + last - first];
        if (!closing || !isSame(before, others[at - 1]) || !isSame(after, others[at + last - first + 1])) return [];
        const found = { start: opening.start, end: closing.end };
        const text = sliceOf(passage.text, found);
        if (!/^[\p{L}\p{M} -]+$/u.test(text) || !(before?.content || after?.content)) return [];
        const edit = withArticle(statement, { start: suspect.start, end: suspect.end, replacement: text }, language);
        const fit = 1 + likeness(around, termsAround(others, found)) - rank / 2;
        return [{ ...edit, fit, kind: 'words', basis: { passage, text } }];
      });
    });
  });
}
