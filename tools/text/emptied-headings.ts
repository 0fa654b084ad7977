import type { Nodes } from 'mdast';
import type { Replacement } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';
import { traceBack } from './edits.ts';
import { parseMarkdown, rangeOf } from './parse-markdown.ts';
import { sliceOf } from './ranges.ts';
import { brokenSeries, renumberSeries } from './renumber-series.ts';
import { countWords, isAssertion } from './sentence-shape.ts';
import { splitPieces } from './split-pieces.ts';
import { unfence } from './unfence.ts';

/** A paragraph that is all bold is a heading below the six real levels. */
const BOLD_DEPTH = 7;

/**
 * The edits of `mended` that remove each heading whose section `edits` emptied, and renumber the headings after it.
 * `edits` are those that made `mended`; each new edit takes its other fields from the one that caused it.
 */
export function removeEmptiedHeadings<Edit extends Replacement>(mended: string, edits: readonly Edit[]): Edit[] {
  const deletions = edits.filter(({ replacement }) => !replacement);
  if (!deletions.length) return [];
  const body = unfence(mended);
  const text = sliceOf(mended, body);
  const toOriginal = traceBack(edits);
  const nodes = parseMarkdown(text).root.children;

  const removals: Edit[] = [];
  /** What follows the node in hand: where it starts, and the depth of the first heading that stays (0 at the end). */
  let next = { start: text.length, depth: 0 };
  for (const [index, node] of [...nodes.entries()].reverse()) {
    if (node.type === 'thematicBreak') continue;
    const { start, end } = rangeOf(node);
    const depth = depthOf(text, node);
    const from = toOriginal(body.start + end - 1);
    const cause = deletions[countLeading(deletions, (edit) => edit.start <= from)];
    const isEmptied =
      depth < Infinity && next.depth <= depth && cause && cause.start < toOriginal(body.start + next.start);
    // A heading such as "Opened in 1902" is a claim of its own.
    if (!isEmptied || isAssertion(titleOf(text, node))) {
      next = { start, depth };
      continue;
    }
    let kept = index - 1;
    while (nodes[kept]?.type === 'thematicBreak') kept--;
    const previous = nodes[kept];
    const following = removals.at(-1);
    const range =
      next.depth === 0
        ? { start: previous ? rangeOf(previous).end : start, end: following?.start ?? text.trimEnd().length }
        : { start, end: following && following.start < next.start ? following.start : next.start };
    removals.push({ ...cause, ...range, replacement: '' });
  }
  removals.reverse();
  const numbers = brokenSeries(text, removals).flatMap((series) => renumberSeries(text, series));
  const caused = numbers.flatMap((edit) => {
    const cause = removals[countLeading(removals, ({ end }) => end <= edit.start) - 1];
    return cause ? [{ ...cause, ...edit }] : [];
  });
  return [...removals, ...caused]
    .map((edit) => ({ ...edit, start: body.start + edit.start, end: body.start + edit.end }))
    .sort((a, b) => a.start - b.start);
}

const titleOf = (text: string, node: Nodes) =>
  ('children' in node && splitPieces(text, node, 'en', true)[0]?.text) || '';

/** Infinity for what is no heading. */
function depthOf(text: string, node: Nodes): number {
  if (node.type === 'heading') return node.depth;
  if (node.type !== 'paragraph' || !/^(\*\*|__)[^*_\n]+\1:?$/.test(sliceOf(text, rangeOf(node)))) return Infinity;
  const title = titleOf(text, node);
  return countWords(title) > 8 || /[.!。！]$/.test(title) ? Infinity : BOLD_DEPTH;
}
