import type { Table, TableCell, TableRow } from 'mdast';
import type { Range, Replacement } from '../../domain/text.ts';
import { cutFromParagraph } from './cut-from-paragraph.ts';
import { shiftUp } from './mend-list.ts';
import { rangeOf } from './parse-markdown.ts';
import { sliceOf } from './ranges.ts';
import { type Plan, within } from './removal-plan.ts';

/** A row goes when all its claims are doomed, unless the row below has no label of its own. */
export function surveyTable(plan: Plan, table: Table): void {
  const rows = table.children.slice(1);
  let isLabelNeeded = false;
  for (const row of rows.toReversed()) {
    const goes: boolean = !isLabelNeeded && isAllDoomed(plan, rangeOf(row));
    if (goes) plan.emptied.add(row);
    isLabelNeeded = (isLabelNeeded || !goes) && !row.children[0]?.children.length;
  }
  if (rows.length && rows.every((row) => plan.emptied.has(row))) plan.emptied.add(table);
}

/** The edits in the rows that stay: a dash for a cell of which nothing is left, and the rows' numbers. */
export function cutFromTable(plan: Plan, table: Table): Replacement[] {
  const { block, going, emptied } = plan;
  const rows = table.children.slice(1);
  const stays = (row: TableRow) => !emptied.has(row);
  const cells = rows.filter(stays).flatMap(({ children }) => children);
  const cuts = cells.flatMap((cell) => {
    const content = contentOf(cell);
    const ranges = within(going, content).map(({ range }) => range);
    if (!ranges.length) return [];
    return isAllDoomed(plan, content)
      ? [{ ...content, replacement: '—' }]
      : cutFromParagraph(block, cell, ranges, content);
  });
  const numbers = rows.map(({ children }) => contentOf(children[0]));
  const isNumbered = numbers.every((number, index) => sliceOf(block, number) === String(index + 1));
  // Under another header, the numbers may be days or ranks.
  const isCounter = /^(?:#|no\.?|nr\.?|№|序号|)$/i.test(sliceOf(block, contentOf(table.children[0]?.children[0])));
  return isNumbered && isCounter ? [...cuts, ...shiftUp(block, numbers, rows.map(stays))] : cuts;
}

function isAllDoomed({ going, all }: Plan, range: Range): boolean {
  const { length } = within(going, range);
  return length > 0 && length === within(all, range).length;
}

/** A cell's own range holds its pipes. */
function contentOf(cell: TableCell | undefined): Range {
  const [first, last] = [cell?.children[0], cell?.children.at(-1)];
  return first && last ? { start: rangeOf(first).start, end: rangeOf(last).end } : { start: 0, end: 0 };
}
