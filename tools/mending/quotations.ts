import { diffArrays } from 'diff';
import type { Passage } from '../../domain/evidence.ts';
import type { Range, Replacement } from '../../domain/text.ts';
import { findQuotations } from '../judging/exact/find-quotations.ts';
import { squash } from '../judging/exact/text-index.ts';
import { applyEdits } from '../text/edits.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import type { ReadSentence } from '../text/read-block.ts';
import { placeOf } from '../text/traced-text.ts';
import { findWords } from '../text/words.ts';
import { isPlainText } from './place-edit.ts';

/** The share of words that a misquotation and the source's words must have in common, each way. */
const RECOGNISABLE = 0.6;

/** Whether each quotation that the edits reach goes whole, or then stands in a passage word for word. */
export function sparesQuotations({ paragraph, block }: ReadSentence, edits: Replacement[], passages: Passage[]) {
  return findQuotations(paragraph.text).every((found) => {
    const range = found.start < found.end ? placeOf(paragraph, found) : { start: 0, end: 0 };
    const inside = edits.filter((edit) => overlaps(edit, { start: range.start - 1, end: range.end + 1 }));
    const [first, last] = [inside[0], inside.at(-1)];
    if (!first || !last) return true;
    if (first.start < range.start) return first.end > range.end && !first.replacement.includes(sliceOf(block, range));
    if (last.end > range.end) return false;
    const words = squash(applyEdits(block.slice(0, range.end), inside).slice(range.start));
    return passages.some(({ text }) => squash(text).includes(words));
  });
}

/** Puts a passage's own words in the place of a misquotation of them. `range` lies in the block. */
export function restoreQuotation(block: string, range: Range, passages: Passage[], language: string) {
  const quoted = sliceOf(block, range);
  const termsOf = (text: string) => findWords(text, language).map(({ term }) => term);
  const own = termsOf(quoted);
  const matches = passages.flatMap((passage) => {
    const spoken = findQuotations(passage.text);
    // What the source itself sets in quotation marks is restored whole; other words as far as they match.
    return (spoken.length ? spoken : [{ start: 0, end: passage.text.length }]).flatMap((part) => {
      const text = sliceOf(passage.text, part);
      const words = findWords(text, language);
      const shared: number[] = [];
      let at = 0;
      for (const { added, removed, count } of diffArrays(own, termsOf(text))) {
        if (!added && !removed) shared.push(...Array.from({ length: count }, (_, more) => at + more));
        if (!removed) at += count;
      }
      const isWhole = spoken.length > 0 && shared.length >= RECOGNISABLE * words.length;
      const [first, last] = isWhole ? [0, words.length - 1] : [shared[0] ?? 0, shared.at(-1) ?? 0];
      const isClose = shared.length >= RECOGNISABLE * Math.max(own.length, last - first + 1);
      const keepsEnds = isWhole || (words[first]?.term === own[0] && words[last]?.term === own.at(-1));
      const replacement = text.slice(words[first]?.start, words[last]?.end);
      return isClose && keepsEnds ? [{ passage, replacement, shared: shared.length }] : [];
    });
  });
  const [best] = matches.sort((a, b) => b.shared - a.shared);
  if (!best || !isPlainText(quoted + best.replacement)) return undefined;
  return { edit: { start: range.start, end: range.end, replacement: best.replacement }, passage: best.passage };
}
