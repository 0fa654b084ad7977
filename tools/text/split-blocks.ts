import type { Range } from '../../domain/text.ts';
import { endsInColon, parseMarkdown, rangeOf } from './parse-markdown.ts';
import { sliceOf } from './ranges.ts';
import { unfence } from './unfence.ts';

/**
 * Cuts a Markdown answer into top-level blocks that tile it. Each holds the white space before it, and the last also
 * the white space after it. A lead-in stays with its list or table. The two lines of a fence round the whole answer
 * are blocks of their own, so that what lies between them is read as prose.
 */
export function splitBlocks(text: string): Range[] {
  const body = unfence(text);
  const inner = tile(sliceOf(text, body)).map(({ start, end }) => ({
    start: body.start + start,
    end: body.start + end,
  }));
  const blocks = [{ start: 0, end: body.start }, ...inner, { start: body.end, end: text.length }];
  return blocks.filter(({ start, end }) => start < end);
}

function tile(text: string): Range[] {
  const { root, hidden } = parseMarkdown(text);
  const pieces = [
    ...root.children.map((node) => ({ ...rangeOf(node), type: node.type })),
    ...hidden.map((range) => ({ ...range, type: 'hidden' })),
  ].sort((a, b) => a.start - b.start);

  const blocks: Range[] = [];
  let leadsIn = false;
  for (const { start, end, type } of pieces) {
    const source = text.slice(start, end).trimEnd();
    const last = blocks.at(-1);
    const joins = last && (start < last.end || (leadsIn && (type === 'list' || type === 'table')));
    if (joins) last.end = Math.max(last.end, start + source.length);
    else if (source) blocks.push({ start: last?.end ?? 0, end: start + source.length });
    leadsIn = type === 'paragraph' && endsInColon(source);
  }
  const start = blocks.pop()?.start ?? 0;
  return text ? [...blocks, { start, end: text.length }] : [];
}
