import type { Nodes } from 'mdast';
import type { Passage } from '../../domain/evidence.ts';
import type { Replacement, Sentence } from '../../domain/text.ts';
import { findQuotations } from '../judging/exact/find-quotations.ts';
import { indexText } from '../judging/exact/text-index.ts';
import { placeEdit } from '../mending/place-edit.ts';
import { applyEdits } from '../text/edits.ts';
import { parseMarkdown } from '../text/parse-markdown.ts';
import { sliceOf } from '../text/ranges.ts';

/**
 * Carries the edits of a statement over to its block. Undefined when they change its markup, or change a quotation to
 * anything but the words of `passages`.
 */
export function placeRewrite(
  block: string,
  sentence: Sentence,
  edits: Replacement[],
  passages: Passage[],
): Replacement[] | undefined {
  const each = edits.map((edit) => placeEdit(block, sentence, edit));
  if (!each.every((placed) => placed !== undefined)) return undefined;
  const edited = applyEdits(block, each.flat());
  const [before, after] = [quotationsOf(block), quotationsOf(edited)];
  const find = indexText(passages.map(({ text }) => text).join('\n'));
  const keepsQuotations =
    before.length === after.length && after.every((words, at) => words === before[at] || !find(words).next().done);
  const keepsMarkup = shapeOf(parseMarkdown(block).root) === shapeOf(parseMarkdown(edited).root);
  return keepsQuotations && keepsMarkup ? each.flat() : undefined;
}

function quotationsOf(block: string): string[] {
  return findQuotations(block).map((quotation) => sliceOf(block, quotation));
}

/** The tree without its words. */
function shapeOf(root: Nodes): string {
  const nodes = [root];
  for (const node of nodes) if ('children' in node) for (const child of node.children) nodes.push(child);
  return nodes
    .filter(({ type }) => type !== 'text')
    .map((node) => ('url' in node ? node.url : node.type))
    .join();
}
