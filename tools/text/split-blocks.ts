import type { Range } from '../../domain/text.ts';
import { endsInColon, parseMarkdown, rangeOf } from './parse-markdown.ts';

/**
 * Cuts a Markdown answer into top-level blocks that tile it. Each holds the white space before it, and the last also
 * the white space after it. A lead-in stays with its list or table.
 */
export function splitBlocks(text: string): Range[] {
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
