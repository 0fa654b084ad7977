import type { List, ListItem } from 'mdast';
import type { Range, Replacement } from '../../domain/text.ts';
import { rangeOf } from './parse-markdown.ts';
import { sliceOf } from './ranges.ts';
import { type Plan, spare } from './removal-plan.ts';
import { mentionsStepFrom } from './renumber-series.ts';

const ENDING = /(?:[,;，；]?(?: (?:and|or|und|oder|et|ou|y|o|и|или))?|[.。])$/;
const OPENING_CONJUNCTION = /^(?:and|or|und|oder|et|ou|и|или) /;

/** The numbers and punctuation of the items that stay in a list that loses some. */
export function mendList(plan: Plan, list: List): Replacement[] {
  const { block, before, after, emptied } = plan;
  const firstGone = list.children.findIndex((item) => emptied.has(item));
  const gone = list.children[firstGone];
  if (!gone) return [];
  if (list.ordered && [before, block, after].some((text) => mentionsStepFrom(text, (list.start ?? 1) + firstGone)))
    spare(plan, rangeOf(gone));
  const numbers = list.children.map((item) => {
    const { start } = rangeOf(item);
    return { start, end: start + (/^\d*/.exec(block.slice(start, start + 9))?.[0].length ?? 0) };
  });
  const stays = list.children.map((item) => !emptied.has(item));
  return [...shiftUp(block, numbers, stays), ...punctuate(plan, list.children)];
}

/** Each number that stays takes the one written at its new place, which suits lists numbered 1, 1, 1 too. */
export function shiftUp(block: string, numbers: Range[], stays: boolean[]): Replacement[] {
  return numbers
    .filter((_, index) => stays[index])
    .flatMap((number, index) => rewrite(block, number, numbers[index] ?? number));
}

/** In a list that is written as one sentence, the last two items that stay end as the last two did. */
function punctuate({ block, emptied, cuts }: Plan, items: ListItem[]): Replacement[] {
  const endings = items.map(({ children }) => {
    const { end } = children[0] ? rangeOf(children[0]) : { end: 0 };
    return { start: end - (ENDING.exec(block.slice(Math.max(0, end - 8), end))?.[0].length ?? 0), end };
  });
  const isOneSentence =
    items.every(({ children }) => children.length === 1 && children[0]?.type === 'paragraph') &&
    endings.slice(0, -1).every((ending) => !/[.。]/.test(sliceOf(block, ending)));
  if (!isOneSentence) return [];
  const kept = [...items.entries()].filter(([, item]) => !emptied.has(item));
  return kept.flatMap(([index, { children }], place) => {
    const [paragraph, own, model] = [children[0], endings[index], endings.at(place - kept.length)];
    if (!paragraph || !own || !model || cuts.has(paragraph) || place < kept.length - 2) return [];
    // Without a comma or a conjunction before it, the last stop may be that item's own.
    if (!sliceOf(block, own) && !endings.slice(0, -1).some(({ start, end }) => start < end)) return [];
    const { start } = rangeOf(paragraph);
    const stranded = place ? undefined : OPENING_CONJUNCTION.exec(block.slice(start, start + 6))?.[0];
    return [
      ...(stranded ? [{ start, end: start + stranded.length, replacement: '' }] : []),
      ...rewrite(block, own, model),
    ];
  });
}

function rewrite(block: string, range: Range, model: Range): Replacement[] {
  const replacement = sliceOf(block, model);
  return replacement === sliceOf(block, range) ? [] : [{ ...range, replacement }];
}
