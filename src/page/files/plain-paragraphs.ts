import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';

export interface PlainParagraph {
  text: string;
  /** The Markdown node that it is, or the list item that it stands in. */
  kind: Nodes['type'];
  /** In a table, its `addressOf`. */
  address?: string;
}

const CONTAINERS = new Set(['root', 'blockquote', 'list', 'listItem']);

/** Where a line stands in a table. It changes for all of a table's lines when a table or a row comes or goes. */
export function addressOf<Table, Row>(
  tables: Table[],
  table: Table,
  rows: Row[],
  row: Row,
  cell: number,
  line: number,
) {
  return [tables.length, tables.indexOf(table), rows.length, rows.indexOf(row), cell, line].join('\0');
}

/** Markdown as a word processor would hold it: a paragraph for each line of text, with no markup. */
export function plainParagraphs(markdown: string): PlainParagraph[] {
  const root = fromMarkdown(markdown, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] });
  const tables = root.children.filter(({ type }) => type === 'table');

  function textOf(node: Nodes): string {
    if (node.type === 'break' || (node.type === 'html' && node.value === '<br>')) return '\n';
    if ('value' in node) return node.value;
    if (!('children' in node)) return markdown.slice(node.position?.start.offset, node.position?.end.offset);
    const text = node.children.map(textOf).join('');
    return node.type === 'link' && node.url !== text ? `${text} (${node.url})` : text;
  }
  function paragraphsOf(node: Nodes, parent?: Nodes): PlainParagraph[] {
    if (node.type === 'table') {
      return node.children.flatMap((row) =>
        row.children.flatMap((cell, column) =>
          paragraphsOf(cell).map((one, line) => ({
            ...one,
            address: addressOf(tables, node, node.children, row, column, line),
          })),
        ),
      );
    }
    if (CONTAINERS.has(node.type) && 'children' in node)
      return node.children.flatMap((child) => paragraphsOf(child, node));
    const kind = parent?.type === 'listItem' ? parent.type : node.type;
    const lines = textOf(node).split('\n');
    return lines.flatMap((line) => (line.trim() ? { text: line.trim(), kind } : []));
  }
  return paragraphsOf(root);
}
