import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';

export interface PlainParagraph {
  text: string;
  /** The Markdown node that it is, or the list item that it stands in. */
  kind: Nodes['type'];
}

const CONTAINERS = new Set(['root', 'blockquote', 'list', 'listItem', 'table', 'tableRow']);

/** Markdown as a word processor would hold it: a paragraph for each line of text, with no markup. */
export function plainParagraphs(markdown: string): PlainParagraph[] {
  function textOf(node: Nodes): string {
    if (node.type === 'break' || (node.type === 'html' && node.value === '<br>')) return '\n';
    if ('value' in node) return node.value;
    if (!('children' in node)) return markdown.slice(node.position?.start.offset, node.position?.end.offset);
    const text = node.children.map(textOf).join('');
    return node.type === 'link' && node.url !== text ? `${text} (${node.url})` : text;
  }
  function paragraphsOf(node: Nodes, parent?: Nodes): PlainParagraph[] {
    if (CONTAINERS.has(node.type) && 'children' in node)
      return node.children.flatMap((child) => paragraphsOf(child, node));
    const kind = parent?.type === 'listItem' ? parent.type : node.type;
    const lines = textOf(node).split('\n');
    return lines.flatMap((line) => (line.trim() ? { text: line.trim(), kind } : []));
  }
  return paragraphsOf(fromMarkdown(markdown, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] }));
}
