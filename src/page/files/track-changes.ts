import { compareWords, pairParagraphs } from './compare-texts.ts';
import { collect, openPackage, textOfParagraph } from './docx-package.ts';
import { createWriter, putAfter } from './docx-writer.ts';
import { addressOf, plainParagraphs } from './plain-paragraphs.ts';

const hasText = (element: Element) => textOfParagraph(element).trim() !== '';

/** Of each paragraph in a table that has text, and of the first in an empty cell. */
function addressesIn(body: Element): Map<Element, string> {
  const tables = collect(body, 'tbl').filter(hasText);
  const addresses = new Map<Element, string>();
  for (const table of tables) {
    const rows = collect(table, 'tr');
    for (const row of rows) {
      for (const [column, cell] of collect(row, 'tc').entries()) {
        const lines = hasText(cell) ? collect(cell, 'p').filter(hasText) : collect(cell, 'p').slice(0, 1);
        for (const [line, paragraph] of lines.entries())
          addresses.set(paragraph, addressOf(tables, table, rows, row, column, line));
      }
    }
  }
  return addresses;
}

/** The original file, with tracked changes that turn its body into the text of `markdown`. */
export function trackChanges(original: Uint8Array, markdown: string): Uint8Array<ArrayBuffer> {
  const { body, pack } = openPackage(original);
  const writer = createWriter(body);
  const after = plainParagraphs(markdown);
  // Cells are paired by where they stand: by its words, a value could be taken for that of another cell.
  const addresses = addressesIn(body);
  const [old, written] = [new Set(addresses.values()), new Set(after.flatMap(({ address }) => address ?? []))];
  const keyOf = (text: string, address = '') => (old.has(address) && written.has(address) ? address : text);
  const keyOfOld = (paragraph: Element) => keyOf(textOfParagraph(paragraph), addresses.get(paragraph));
  const before = collect(body, 'p').filter((paragraph) => keyOfOld(paragraph).trim());
  const texts = before.map(textOfParagraph);
  const outermost = (node: Node): Node => (node.parentNode === body ? node : outermost(node.parentNode as Node));
  const isInTable = (node: Node) => (outermost(node) as Element).localName === 'tbl';

  let previous: Element | undefined;
  let [upcoming] = before;
  for (const [from, to] of pairParagraphs(
    before.map(keyOfOld),
    after.map(({ text, address }) => keyOf(text, address)),
  )) {
    const [paragraph, next] = [before[from ?? -1], after[to ?? -1]];
    if (paragraph && next) {
      for (const edit of compareWords(texts[from ?? -1] ?? '', next.text).reverse()) writer.replace(paragraph, edit);
    } else if (paragraph) {
      writer.replace(paragraph, { start: 0, end: texts[from ?? -1]?.length ?? 0, replacement: '' });
      // A cell needs its paragraph, and so do a picture and a section's end.
      const isNeeded = isInTable(paragraph) || collect(paragraph, 'drawing', 'pict', 'object', 'sectPr').length;
      if (!isNeeded) writer.markParagraph(paragraph, 'del');
    }
    if (paragraph || !next) {
      [previous, upcoming] = [paragraph, before[(from ?? 0) + 1]];
      continue;
    }
    const isLast = previous && (!upcoming || outermost(upcoming) !== outermost(previous));
    const leavesTable = previous && isLast && isInTable(previous) && next.kind !== 'tableCell';
    const isAlike = !leavesTable && next.kind === after[(to ?? 0) - 1]?.kind;
    const added = writer.newParagraph(next.text, isAlike ? previous : undefined, next.kind === 'heading');
    if (previous) putAfter(leavesTable ? outermost(previous) : previous, added);
    else body.insertBefore(added, body.firstChild);
    previous = added;
  }
  return pack() as Uint8Array<ArrayBuffer>;
}
