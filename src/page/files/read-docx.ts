import type { BlockContent, Heading, List, PhrasingContent, Table, TableCell } from 'mdast';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { toMarkdown } from 'mdast-util-to-markdown';
import { attributeOf, childrenOf, collect, find, openPackage, textOfRun } from './docx-package.ts';

const OUTSIDE_BODY = ['footnoteReference', 'endnoteReference', 'txbxContent', 'headerReference', 'footerReference'];

/**
 * A draft's body as Markdown, a paragraph for each of the file's, so that `trackChanges` can find the way back. A
 * source needs no way back, and is read on the server.
 */
export function readDocxDraft(bytes: Uint8Array): { text: string; note?: string } {
  const { body, parse } = openPackage(bytes);
  const [styles, numbering] = [parse('word/styles.xml'), parse('word/numbering.xml')];
  const blocks: BlockContent[] = [];
  /** The lists that are open, outermost first. */
  let lists: List[] = [];

  for (const element of collect(body, 'p', 'tbl')) {
    const children = element.localName === 'p' ? readRuns(element) : [];
    if (element.localName === 'p' && !children.length) continue;
    const style = lookUp(styles, 'style', 'styleId', attributeOf(find(element, 'pPr', 'pStyle')));
    const heading = /^(?:title|heading ([1-6]))$/i.exec(attributeOf(find(style, 'name')) ?? '');
    const item = heading
      ? undefined
      : listLevelOf(find(element, 'pPr', 'numPr') ?? find(style, 'pPr', 'numPr'), numbering);
    if (!item) {
      lists = [];
      if (element.localName === 'tbl') blocks.push(...readTable(element));
      else if (heading) blocks.push({ type: 'heading', depth: Number(heading[1] ?? 1) as Heading['depth'], children });
      else blocks.push({ type: 'paragraph', children });
      continue;
    }
    const depth = Math.min(item.level, lists.length);
    const list: List =
      lists[depth]?.ordered === item.ordered
        ? lists[depth]
        : { type: 'list', ordered: item.ordered, spread: false, children: [] };
    if (!list.children.length) (lists[depth - 1]?.children.at(-1)?.children ?? blocks).push(list);
    list.children.push({ type: 'listItem', spread: false, children: [{ type: 'paragraph', children }] });
    lists = [...lists.slice(0, depth), list];
  }

  const extensions = [gfmTableToMarkdown({ tablePipeAlign: false })];
  const hasMore = OUTSIDE_BODY.some((name) => body.getElementsByTagNameNS(body.namespaceURI, name).length);
  return {
    text: toMarkdown({ type: 'root', children: blocks }, { bullet: '-', emphasis: '_', extensions }),
    ...(hasMore && { note: 'Its notes, headers, footers and text boxes are kept, but not checked.' }),
  };
}

function lookUp(parent: Element | undefined, name: string, key: string, value: string | undefined) {
  return parent && childrenOf(parent).find((one) => one.localName === name && attributeOf(one, key) === value);
}

function listLevelOf(properties: Element | undefined, numbering: Element | undefined) {
  const id = attributeOf(find(properties, 'numId')) ?? '0';
  if (id === '0') return undefined;
  const level = attributeOf(find(properties, 'ilvl')) ?? '0';
  const abstractId = attributeOf(find(lookUp(numbering, 'num', 'numId', id), 'abstractNumId'));
  const levels = lookUp(numbering, 'abstractNum', 'abstractNumId', abstractId);
  const format = attributeOf(find(lookUp(levels, 'lvl', 'ilvl', level), 'numFmt')) ?? 'bullet';
  return { level: Number(level) || 0, ordered: format !== 'bullet' };
}

function readTable(table: Element): Table[] {
  const readCell = (cell: Element): TableCell => ({
    type: 'tableCell',
    children: collect(cell, 'p')
      .map(readRuns)
      .filter(({ length }) => length)
      .flatMap((runs, at): PhrasingContent[] => (at ? [{ type: 'html', value: '<br>' }, ...runs] : runs)),
  });
  const rows = collect(table, 'tr').map((row) => collect(row, 'tc').map(readCell));
  const hasText = rows.flat().some(({ children }) => children.length);
  return hasText ? [{ type: 'table', children: rows.map((children) => ({ type: 'tableRow', children })) }] : [];
}

/** Bold and italics are shown where they cover whole words; all other formatting stays in the file. */
function readRuns(paragraph: Element): PhrasingContent[] {
  const stretches: { type: 'strong' | 'emphasis' | 'text'; value: string }[] = [];
  for (const run of collect(paragraph, 'r')) {
    const has = (name: string) =>
      find(run, 'rPr', name) && !/^(?:0|false|off)$/.test(attributeOf(find(run, 'rPr', name)) ?? '');
    const type = has('b') ? 'strong' : has('i') ? 'emphasis' : 'text';
    const value = textOfRun(run).replace(/[\t\r\n]/g, ' ');
    const last = stretches.at(-1);
    if (last && (last.type === type || !value)) last.value += value;
    else if (value) stretches.push({ type, value });
  }

  const nodes: PhrasingContent[] = [];
  let plain = '';
  for (const [at, { type, value }] of stretches.entries()) {
    const words = value.trim();
    const [before, after] = [value.slice(0, value.indexOf(words)), value.slice(value.trimEnd().length)];
    const opens = /[\s("“]$/.test(plain + before) || (!nodes.length && !plain);
    const closes = /^(?:[\s.,;:!?)"”]|$)/.test(after + (stretches[at + 1]?.value ?? ''));
    if (type === 'text' || !words || !opens || !closes) {
      plain += value;
      continue;
    }
    const lead = nodes.length ? plain + before : (plain + before).trimStart();
    if (lead) nodes.push({ type: 'text', value: lead });
    nodes.push({ type, children: [{ type: 'text', value: words }] });
    plain = after;
  }
  const rest = nodes.length ? plain.trimEnd() : plain.trim();
  return rest ? [...nodes, { type: 'text', value: rest }] : nodes;
}
