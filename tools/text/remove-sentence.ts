import type { List, Nodes, Paragraph, Parents } from 'mdast';
import type { Range, Replacement, Sentence } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';
import { cutFromParagraph } from './cut-from-paragraph.ts';
import { withoutLeanedOn } from './lean-back.ts';
import { endsInColon, parseMarkdown, rangeOf } from './parse-markdown.ts';
import { splitPieces } from './split-pieces.ts';

export interface Removal extends Replacement {
  /** The doomed sentence that caused this edit. */
  sentence: Sentence;
}

interface Plan {
  block: string;
  all: Sentence[];
  going: Sentence[];
  /** The ranges that leave each paragraph, in order. */
  cuts: Map<Nodes, Range[]>;
  /** Nodes of which nothing is left. */
  emptied: Set<Nodes>;
  /** Sentences that turned out not to go cleanly. */
  spared: Set<Sentence>;
}

/** Sorted, disjoint edits that delete the doomed sentences. One that cannot go cleanly gets no edit. */
export function removeSentences(block: string, doomed: Sentence[], all: Sentence[]): Removal[] {
  const { root } = parseMarkdown(block);
  let going = doomed
    .filter(({ kind, range }) => (kind === 'prose' || kind === 'item') && !/<\/t[dh]>/.test(textOf(block, range)))
    .sort((a, b) => a.range.start - b.range.start);
  for (;;) {
    going = withoutLeanedOn(block, going, all);
    const plan: Plan = { block, all, going, cuts: new Map(), emptied: new Set(), spared: new Set() };
    survey(plan, root);
    if (!plan.spared.size) return attribute(editsIn(plan, root), going);
    going = going.filter((sentence) => !plan.spared.has(sentence));
  }
}

const textOf = (block: string, { start, end }: Range) => block.slice(start, end);
const endingBy = (sentences: Sentence[], offset: number) => countLeading(sentences, ({ range }) => range.end <= offset);
const startingBefore = (sentences: Sentence[], offset: number) =>
  countLeading(sentences, ({ range }) => range.start < offset);
const within = (sentences: Sentence[], { start, end }: Range) =>
  sentences.slice(endingBy(sentences, start), startingBefore(sentences, end));

/** Works out, from the leaves up, what is emptied and what must be spared. */
function survey(plan: Plan, parent: Parents): void {
  const { block, going, emptied } = plan;
  const spare = (range: Range) => {
    const last = within(going, range).at(-1);
    if (last) plan.spared.add(last);
  };
  // Backwards, since a lead-in's fate depends on its list.
  for (const [index, node] of [...parent.children.entries()].reverse()) {
    const next = parent.children[index + 1];
    if (node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote') survey(plan, node);
    if (node.type !== 'paragraph') continue;
    const range = rangeOf(node);
    const cuts = within(going, range).map((sentence) => sentence.range);
    const labelsList = parent.type === 'listItem' && next?.type === 'list' && !within(plan.all, range).length;
    if (labelsList || endsInColon(textOf(block, range))) {
      const leadIn = splitPieces(block, node, 'en').at(-1)?.range ?? range;
      const isDoomed = within(going, leadIn).length > 0;
      if (!next || !emptied.has(next)) spare(leadIn);
      else if (!isDoomed && within(plan.all, leadIn).length) spare(rangeOf(next));
      else if (!isDoomed) cuts.push(leadIn);
    }
    if (!cuts.length) continue;
    plan.cuts.set(node, cuts);
    const left = leftOver(block, node, cuts);
    if (!/[\p{L}\p{N}]/u.test(left)) emptied.add(node);
    else if (endsInColon(left) && !endsInColon(textOf(block, range))) spare(range);
  }
  const [first] = parent.children;
  if (first && parent.children.every((child) => emptied.has(child))) emptied.add(parent);
  else if (first && parent.type === 'listItem' && emptied.has(first)) spare(rangeOf(first));
}

function leftOver(block: string, node: Paragraph, cuts: Range[]): string {
  const { start, end } = rangeOf(node);
  return [...cuts, { start: end, end }]
    .map((cut, index) => block.slice(cuts[index - 1]?.end ?? start, cut.start))
    .join('');
}

function editsIn(plan: Plan, parent: Parents): Replacement[] {
  const { block, emptied } = plan;
  const firstKept = parent.children.findIndex((child) => !emptied.has(child));
  const edits = parent.children.flatMap((node, index): Replacement[] => {
    const { start, end } = rangeOf(node);
    if (!emptied.has(node)) {
      const cuts = plan.cuts.get(node);
      if (node.type === 'paragraph') return cuts ? cutFromParagraph(block, node, cuts) : [];
      return 'children' in node ? editsIn(plan, node) : [];
    }
    // Before the first node that stays, the gap after goes, so that the gap before the block is kept.
    const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
    if (index < firstKept && next)
      return [{ start, end: end + gapLength(block.slice(end, rangeOf(next).start), 'after'), replacement: '' }];
    const gap = gapLength(block.slice(previous ? rangeOf(previous).end : 0, start), 'before');
    return [{ start: start - gap, end, replacement: '' }];
  });
  return parent.type === 'list' ? [...edits, ...renumber(plan, parent)] : edits;
}

/** A gap between nodes is white space and quote marks, unless it hides a comment. */
function gapLength(gap: string, side: 'before' | 'after'): number {
  if (!gap.includes('<')) return gap.length;
  return gap.length - (side === 'before' ? gap.trimEnd() : gap.trimStart()).length;
}

function renumber({ block, emptied }: Plan, list: List): Replacement[] {
  const items = list.children.map((item) => {
    const { start } = rangeOf(item);
    return { item, start, number: /^\d*/.exec(block.slice(start, start + 9))?.[0] ?? '' };
  });
  // Each item that stays takes the number written at its new place, which suits lists numbered 1, 1, 1 too.
  return items
    .filter(({ item }) => !emptied.has(item))
    .flatMap(({ start, number }, index) => {
      const replacement = items[index]?.number ?? number;
      return replacement === number ? [] : [{ start, end: start + number.length, replacement }];
    });
}

/** Gives each sentence its own edit, and each edit beside one (a lead-in, a number) the nearest sentence. */
function attribute(edits: Replacement[], going: Sentence[]): Removal[] {
  return edits
    .sort((a, b) => a.start - b.start)
    .flatMap((edit) => {
      const inside = within(going, edit);
      const before = going[endingBy(going, edit.start) - 1];
      const after = going[startingBefore(going, edit.end)];
      const nearest = /^\d+$/.test(edit.replacement) ? before : (after ?? before);
      const owners = inside.length || !nearest ? inside : [nearest];
      return owners.map((sentence, index) => ({
        start: index ? sentence.range.start : edit.start,
        end: owners[index + 1]?.range.start ?? edit.end,
        replacement: index ? '' : edit.replacement,
        sentence,
      }));
    });
}
