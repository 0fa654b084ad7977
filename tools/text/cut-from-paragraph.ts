import type { Paragraph, TableCell } from 'mdast';
import type { Range, Replacement } from '../../domain/text.ts';
import { flattenInline } from './flatten-inline.ts';
import { rangeOf } from './parse-markdown.ts';
import { EMOJI } from './split-pieces.ts';

const TRAILING_EMOJI = new RegExp(`^(?: ?${EMOJI})+`, 'u');
const LINE_OPENER = new RegExp(`(?<=^|\\n)(?:(?:${EMOJI}|•) ?)+$`, 'u');
const GAP = /^(?:[ \t]*\\?(?:\r\n?|\n)[ \t>]*|\s*)/;
/** How far from a sentence its white space and emoji are looked for. */
const REACH = 100;

/** Edits that take sorted sentence ranges out of a paragraph or cell of which something stays. */
export function cutFromParagraph(
  block: string,
  node: Paragraph | TableCell,
  ranges: Range[],
  paragraph = rangeOf(node),
): Replacement[] {
  const { wrappers } = flattenInline(block, node);
  const before = (offset: number) => block.slice(Math.max(paragraph.start, offset - REACH), offset);
  const after = (offset: number) => block.slice(offset, Math.min(paragraph.end, offset + REACH));

  const runs: Range[] = [];
  for (const range of ranges) {
    const start = range.start - (LINE_OPENER.exec(before(range.start))?.[0].length ?? 0);
    const end = range.end + (TRAILING_EMOJI.exec(after(range.end))?.[0].length ?? 0);
    const last = runs.at(-1);
    if (last && /^[\s>\\]*$/.test(block.slice(last.end, start))) last.end = end;
    else runs.push({ start, end });
  }

  return runs.map(({ start, end }) => {
    const left = /(?:[ \t]*\\?(?:\r\n?|\n)[ \t>]*|\s*)$/.exec(before(start))?.[0] ?? '';
    const right = GAP.exec(after(end))?.[0] ?? '';
    const [opens, closes] = [start === paragraph.start, end + right.length >= paragraph.end];
    const holds = (range: Range) => range.start >= start && range.end <= end;
    const textOf = (range: Range) => block.slice(range.start, range.end);
    // Emphasis that reaches beyond the cut keeps the mark that lies inside it.
    const unpaired = wrappers.filter(({ open, close }) => holds(open) !== holds(close));
    const closers = unpaired.flatMap(({ close }) => (holds(close) ? [close] : [])).sort((a, b) => a.start - b.start);
    const openers = unpaired.flatMap(({ open }) => (holds(open) ? [open] : [])).sort((a, b) => a.start - b.start);
    const [closing, opening] = [closers.map(textOf).join(''), openers.map(textOf).join('')];

    const breaksLine = /[\r\n]/.test(right);
    if (opens) return { start, end: end + right.length, replacement: opening };
    if (closes) return { start: start - left.length, end, replacement: closing };
    if (!closing && !breaksLine) return { start, end: end + right.length, replacement: opening };
    if (!opening && (breaksLine || !/[\r\n]/.test(left)))
      return { start: start - left.length, end, replacement: closing };
    return {
      start: start - left.length,
      end: end + right.length,
      replacement: closing + (breaksLine ? right : left) + opening,
    };
  });
}
