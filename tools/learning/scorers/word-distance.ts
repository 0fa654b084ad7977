import { diffArrays } from 'diff';
import { findWords } from '../../text/words.ts';

/** How many words must be deleted or added to turn one text into the other, case and punctuation aside. */
export function wordDistance(a: string, b: string): number {
  const wordsOf = (text: string) =>
    findWords(text, 'und').map(({ start, end }) => text.slice(start, end).toLowerCase());
  return diffArrays(wordsOf(a), wordsOf(b)).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? count : 0),
    0,
  );
}
