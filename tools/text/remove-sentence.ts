import type { Nodes, Paragraph, Parents } from 'mdast';
import type { Replacement, Sentence } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';
import { cutFromParagraph } from './cut-from-paragraph.ts';
import { cutFromTable, surveyTable } from './cut-from-table.ts';
import { mendFollowers } from './mend-follower.ts';
import { mendList } from './mend-list.ts';
import { definesFootnote, parseMarkdown, rangeOf } from './parse-markdown.ts';
import { overlaps, sliceOf } from './ranges.ts';
import { recountLeadIn } from './recount-lead-in.ts';
import { endingBy, type Plan, type RemovalOptions, spare, startingBefore, within } from './removal-plan.ts';
import { brokenSeries, continuesSeries, mentionsStepFrom, renumberSeries } from './renumber-series.ts';
import { splitPieces } from './split-pieces.ts';
import { surveyParagraph } from './survey-paragraph.ts';

export interface Removal extends Replacement {
  /** The doomed sentence that caused this edit. */
  sentence: Sentence;
}

/**
 * Sorted, disjoint edits that delete the doomed sentences and mend what they leave dangling: connectives, pronouns,
 * numbers, counts and punctuation. One that cannot go cleanly gets no edit.
 */
export function removeSentences(
  block: string,
  doomed: Sentence[],
  all: Sentence[],
  { language = 'en', before = '', after = '', mayRestate = false }: Partial<RemovalOptions> = {},
): Removal[] {
  const { root } = parseMarkdown(block);
  const options = { language, before, after, mayRestate };
  let going = doomed
    .filter(({ kind, range }) => kind !== 'heading' && !/<\/t[dh]>/.test(sliceOf(block, range)))
    // The mark that points at a footnote would be left.
    .filter(({ range }) => !definesFootnote(block, range.start))
    .sort((a, b) => a.range.start - b.range.start);
  for (;;) {
    const plan: Plan = { ...options, block, all, going, cuts: new Map(), emptied: new Set(), spared: new Set() };
    const edits = editsOf(plan, root);
    if (!plan.spared.size) return attribute(edits, going);
    going = going.filter((sentence) => !plan.spared.has(sentence));
  }
}

function editsOf(plan: Plan, root: Parents): Replacement[] {
  const followers = mendFollowers(plan);
  if (plan.spared.size) return [];
  survey(plan, root);
  const edits = editsIn(plan, root).sort((a, b) => a.start - b.start);
  // Words that go need no mending, and "Finally," is both a label and a connective.
  for (const edit of [...mendSeries(plan, edits), ...followers]) {
    const at = countLeading(edits, ({ end }) => end <= edit.start);
    if (!overlaps(edits[at] ?? { start: 0, end: 0 }, edit)) edits.splice(at, 0, edit);
  }
  return edits;
}

/** Works out, from the leaves up, what is emptied and what must be spared. */
function survey(plan: Plan, parent: Parents): void {
  const { emptied } = plan;
  // Backwards, since a lead-in's fate depends on its list.
  for (const [index, node] of [...parent.children.entries()].reverse()) {
    if (node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote') survey(plan, node);
    if (node.type === 'table') surveyTable(plan, node);
    if (node.type === 'paragraph') surveyParagraph(plan, node, parent, index);
  }
  const [first] = parent.children;
  if (first && parent.children.every((child) => emptied.has(child))) emptied.add(parent);
  else if (first && parent.type === 'listItem' && emptied.has(first)) spare(plan, rangeOf(first));
}

function editsIn(plan: Plan, parent: Parents): Replacement[] {
  const { block, emptied } = plan;
  const firstKept = parent.children.findIndex((child) => !emptied.has(child));
  const edits = parent.children.flatMap((node, index): Replacement[] => {
    const { start, end } = rangeOf(node);
    const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
    if (!emptied.has(node)) {
      if (node.type !== 'paragraph') return 'children' in node && node.type !== 'tableRow' ? editsIn(plan, node) : [];
      const cuts = plan.cuts.get(node);
      return [...(cuts ? cutFromParagraph(block, node, cuts) : []), ...recountItems(plan, node, next)];
    }
    // Before the first node that stays, the gap after goes, so that the gap before the block is kept.
    if (index < firstKept && next)
      return [{ start, end: end + gapLength(block.slice(end, rangeOf(next).start), 'after'), replacement: '' }];
    const between = block.slice(previous ? rangeOf(previous).end : 0, start);
    // The line of dashes under a table's head is no node, and lies in the gap.
    const gap = gapLength(node.type === 'tableRow' ? between.slice(between.search(/\r?\n.*$/)) : between, 'before');
    return [{ start: start - gap, end, replacement: '' }];
  });
  if (parent.type === 'table') return [...edits, ...cutFromTable(plan, parent)];
  return parent.type === 'list' ? [...edits, ...mendList(plan, parent)] : edits;
}

/** A gap between nodes is white space and quote marks, unless it hides a comment. */
function gapLength(gap: string, side: 'before' | 'after'): number {
  if (!gap.includes('<')) return gap.length;
  return gap.length - (side === 'before' ? gap.trimEnd() : gap.trimStart()).length;
}

function recountItems(plan: Plan, paragraph: Paragraph, next: Nodes | undefined): Replacement[] {
  const items = next?.type === 'list' ? next.children : next?.type === 'table' ? next.children.slice(1) : [];
  const gone = items.filter((item) => plan.emptied.has(item));
  const leadIn = gone.length ? splitPieces(plan.block, paragraph, plan.language).at(-1)?.range : undefined;
  if (!leadIn || gone.length === items.length || within(plan.going, leadIn).length) return [];
  const edits = recountLeadIn(plan, leadIn, { was: items.length, is: items.length - gone.length });
  // With one item fewer gone, the count may be one that can be written.
  if (!edits && gone[0]) spare(plan, rangeOf(gone[0]));
  return edits ?? [];
}

/** Renumbers "Second," and "Step 3:", and recounts the sentence that announces them. */
function mendSeries(plan: Plan, edits: Replacement[]): Replacement[] {
  const { block, all, going, before, after } = plan;
  return brokenSeries(block, edits).flatMap((series) => {
    const { labels, kept } = series;
    const gone = labels.find((label, index) => label !== kept[index]);
    const leadIn = labels[0]?.place === 1 ? all[endingBy(all, labels[0].start) - 1] : undefined;
    const isCounted = leadIn && kept.length && !within(going, leadIn.range).length;
    const count = isCounted ? recountLeadIn(plan, leadIn.range, { was: labels.length, is: kept.length }) : [];
    const isMentioned =
      gone?.family !== 'words' && [before, block, after].some((text) => mentionsStepFrom(text, gone?.place ?? 0));
    if (gone && (!count || isMentioned || continuesSeries(after, 0))) spare(plan, gone);
    return [...(count ?? []), ...renumberSeries(block, series)];
  });
}

/** Gives each sentence its own edit, and each edit beside one (a lead-in, a number) the nearest sentence. */
function attribute(edits: Replacement[], going: Sentence[]): Removal[] {
  return edits.flatMap((edit) => {
    const inside = within(going, edit);
    const before = going[endingBy(going, edit.start) - 1];
    const after = going[startingBefore(going, edit.end)];
    const isAfterNearer = after && after.range.start - edit.end < edit.start - (before?.range.end ?? -Infinity);
    const nearest = isAfterNearer ? after : before;
    const owners = inside.length || !nearest ? inside : [nearest];
    return owners.map((sentence, index) => ({
      start: index ? sentence.range.start : edit.start,
      end: owners[index + 1]?.range.start ?? edit.end,
      replacement: index ? '' : edit.replacement,
      sentence,
    }));
  });
}
