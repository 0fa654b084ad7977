import { compareWords, pairParagraphs } from './compare-texts.ts';
import { collect, openPackage, textOfParagraph } from './docx-package.ts';
import { createWriter, putAfter } from './docx-writer.ts';
import { plainParagraphs } from './plain-paragraphs.ts';

/** The original file, with tracked changes that turn its body into the text of `markdown`. */
export function trackChanges(original: Uint8Array, markdown: string): Uint8Array<ArrayBuffer> {
  const { body, pack } = openPackage(original);
  const writer = createWriter(body);
  const before = collect(body, 'p').filter((paragraph) => textOfParagraph(paragraph).trim());
  const after = plainParagraphs(markdown);
  const texts = before.map(textOfParagraph);
  const outermost = (node: Node): Node => (node.parentNode === body ? node : outermost(node.parentNode as Node));
  const isInTable = (node: Node) => (outermost(node) as Element).localName === 'tbl';

  let previous: Element | undefined;
  let [upcoming] = before;
  for (const [from, to] of pairParagraphs(
    texts,
    after.map(({ text }) => text),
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
