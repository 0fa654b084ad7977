import type { Paragraph, Parents } from 'mdast';
import { endsInColon, rangeOf } from './parse-markdown.ts';
import { sliceOf } from './ranges.ts';
import { type Plan, spare, within } from './removal-plan.ts';
import { isAssertion } from './sentence-shape.ts';
import { splitPieces } from './split-pieces.ts';

const BOLD_LABEL = /^(\*\*|__)[^*_\n]{1,60}(?:[:：]\1|\1(?:[:：]| [–—-](?= ))) */;
const PLAIN_LABEL = /^(?:[\p{L}\d'’&/-]{1,20} ){0,4}[\p{L}\d'’&/-]{1,20}(?:: +|：)/u;
const NUMBERED_LABEL = /^\p{L}+ \d{1,2}: +/u;
/** A label that is a line or a sentence of its own. */
const LONE_LABEL = /^(?:(\*\*|__)[^*_\n]{1,60}\1[:：.]?|[^\n.:]{1,40}[:：])[\s\\>]*$/;

/** Works out what leaves a paragraph, and whether anything stays. The nodes after it have been surveyed. */
export function surveyParagraph(plan: Plan, node: Paragraph, parent: Parents, index: number): void {
  const { block, going, all, emptied } = plan;
  const range = rangeOf(node);
  const source = sliceOf(block, range);
  const next = parent.children[index + 1];
  const opensItem = parent.type === 'listItem' && index === 0;
  const isFollowed = opensItem && parent.children.slice(1).some((child) => !emptied.has(child));
  const cuts = within(going, range).map((sentence) => sentence.range);
  const isOnlyLabel = (text: string) => LONE_LABEL.test(text) && !isAssertion(text.replace(/[*_]/g, '').trim());

  const labelsRest = opensItem && next && (!within(all, range).length || isOnlyLabel(source));
  if (labelsRest || endsInColon(source)) {
    const leadIn = splitPieces(block, node, 'en').at(-1)?.range ?? range;
    const isDoomed = within(going, leadIn).length > 0;
    if (!next || !emptied.has(next) || isFollowed) spare(plan, leadIn);
    if (next && emptied.has(next) && !isDoomed && !isFollowed) {
      if (within(all, leadIn).length && !isOnlyLabel(source)) spare(plan, rangeOf(next));
      else cuts.push(leadIn);
    }
  }
  const [first] = cuts;
  if (!first) return;
  const left = [...cuts, { start: range.end }]
    .map((cut, at) => block.slice(cuts[at - 1]?.end ?? range.start, cut.start))
    .join('');
  const isEmpty = !/[\p{L}\p{N}]/u.test(left) || (opensItem && !isFollowed && isOnlyLabel(left.trimEnd()));

  const label = first.start === range.start ? labelOf(sliceOf(block, first), opensItem) : 0;
  // On the next line stands another field, which the label is not about.
  const labelsMore = isEmpty ? isFollowed : !/^[ \t]*[\r\n\\]/.test(block.slice(first.end, first.end + 8));
  const keepsLabel = label > 0 && labelsMore;
  plan.cuts.set(node, keepsLabel ? cuts.with(0, { start: first.start + label, end: first.end }) : cuts);
  if (isEmpty && !keepsLabel) emptied.add(node);
  else if (endsInColon(left) && !endsInColon(source) && !isFollowed) spare(plan, range);
}

/** The length of the label that opens a sentence. */
function labelOf(sentence: string, opensItem: boolean): number {
  const label = (BOLD_LABEL.exec(sentence) ?? (opensItem ? PLAIN_LABEL : NUMBERED_LABEL).exec(sentence))?.[0] ?? '';
  return label.length < sentence.length && !isAssertion(label.replace(/[*_]/g, '')) ? label.length : 0;
}
