import type { Range, Replacement, Sentence } from '../../domain/text.ts';
import { applyEdits } from '../text/edits.ts';
import { flattenInline } from '../text/flatten-inline.ts';
import { parseMarkdown } from '../text/parse-markdown.ts';
import { sliceOf } from '../text/ranges.ts';

/** Characters that would turn a source's words into markup, a link or another table cell. */
const MARKUP = /[\p{Cc}*_`<>|[\]\\~]|:\/\//u;

export function isPlainText(text: string): boolean {
  return !MARKUP.test(text);
}

/** Carries an edit of a statement over to its block. Undefined when it touches filled-in words or would break markup. */
export function placeEdit(block: string, sentence: Sentence, edit: Replacement): Replacement[] | undefined {
  if (!isPlainText(edit.replacement)) return undefined;
  const whole = placePlain(block, sentence, edit);
  if (whole && edit.replacement) return [whole];
  return (edit.replacement && placeWordForWord(block, sentence, edit)) || placeAcrossMarkup(block, sentence, edit);
}

function placePlain(block: string, { statement, origin }: Sentence, { start, end, replacement }: Replacement) {
  const places = start === end ? origin.slice(start, end + 1) : origin.slice(start, end);
  const [first = -1, last = -1] = [places[0], places.at(-1)];
  if (first < 0 || last - first !== places.length - 1 || places.includes(-1)) return undefined;
  const placed = { start: first, end: first + end - start, replacement };
  const folded = (text: string) => text.replace(/[^\S\r\n]/g, ' ');
  return folded(sliceOf(block, placed)) === folded(statement.slice(start, end)) ? placed : undefined;
}

/** Markup or a line break inside the old words stays where it is if they can be replaced one for one. */
function placeWordForWord(block: string, sentence: Sentence, edit: Replacement) {
  const old = Array.from(sentence.statement.slice(edit.start, edit.end).matchAll(/\S+/g));
  const fresh = edit.replacement.split(' ');
  if (old.length !== fresh.length) return undefined;
  const parts = old.flatMap(({ 0: word, index }, at) => {
    const [start, replacement = ''] = [edit.start + index, fresh[at]];
    return word === replacement ? [] : [placePlain(block, sentence, { start, end: start + word.length, replacement })];
  });
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

/** Emphasis and links go with their last word, and otherwise keep both their marks. */
function placeAcrossMarkup(block: string, { origin, range }: Sentence, { start, end, replacement }: Replacement) {
  const places = origin.slice(start, end);
  if (!places.length || places.some((place, at) => place <= (places[at - 1] ?? -1))) return undefined;
  const source = sliceOf(block, range);
  const before = readInline(source);
  const cut = { start: (places[0] as number) - range.start, end: (places.at(-1) as number) + 1 - range.start };
  if (!before || cut.start < 0 || cut.end > source.length) return undefined;
  const from = before.origin.findIndex((place) => place >= cut.start);
  const to = before.origin.findLastIndex((place) => place < cut.end) + 1;
  const expected = applyEdits(before.text, [{ start: from, end: to, replacement }]);

  const holds = (part: Range) => part.start >= cut.start && part.end <= cut.end;
  // The innermost come last, and must go first.
  for (const { open, close } of before.wrappers.toReversed()) {
    if (!holds({ start: open.end, end: close.start })) continue;
    Object.assign(cut, { start: Math.min(cut.start, open.start), end: Math.max(cut.end, close.end) });
  }
  const unpaired = before.wrappers.filter(({ open, close }) => holds(open) !== holds(close));
  const marks = (side: 'open' | 'close') =>
    unpaired
      .flatMap((wrapper) => (holds(wrapper[side]) ? [wrapper[side]] : []))
      .sort((a, b) => a.start - b.start)
      .map((mark) => sliceOf(source, mark))
      .join('');
  const [closing, opening] = [marks('close'), marks('open')];
  const space = opening && !replacement && source[cut.end] === ' ' ? ' ' : '';
  const edit = { start: cut.start, end: cut.end + space.length, replacement: closing + space + opening + replacement };
  if (readInline(applyEdits(source, [edit]))?.text !== expected) return undefined;
  return [{ ...edit, start: range.start + edit.start, end: range.start + edit.end }];
}

function readInline(source: string) {
  const [paragraph, ...others] = parseMarkdown(source).root.children;
  return paragraph?.type === 'paragraph' && !others.length ? flattenInline(source, paragraph) : undefined;
}
