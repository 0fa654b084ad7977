import type { Nodes, Parents } from 'mdast';
import { decodeString } from 'micromark-util-decode-string';
import type { Range, Sentence } from '../../domain/text.ts';
import { wordSet } from './lexicon.ts';
import { rangeOf } from './parse-markdown.ts';
import type { Traced } from './traced-text.ts';

/** The markup on the two sides of some text. An escape has only an opening side, an entity only a closing one. */
export interface Wrapper {
  open: Range;
  close: Range;
}

export interface Inline extends Traced {
  wrappers: Wrapper[];
  links: Sentence['links'];
  /** The offsets in the block that belong to inline code. */
  code: Set<number>;
}

const ENCODED = /\\[!-/:-@[-`{-~]|&#?\w{1,31};|(\r\n?|\n)[ \t>]*/g;
const PAIRED_TAGS = wordSet('a b i u s em strong span code kbd mark small sub sup cite abbr font q ins del p li');
const BREAKING_TAGS =
  wordSet(`p li br hr div ul ol dl dt dd table thead tbody tr caption h1 h2 h3 h4 h5 h6 blockquote details
  summary section article header footer main html body center figure figcaption img`);

/** The words of a paragraph, heading or table cell, without their markup. */
export function flattenInline(block: string, parent: Parents): Inline {
  const inline: Inline = { text: '', origin: [], wrappers: [], links: [], code: new Set() };
  const openTags = new Map<string, Range>();
  const copy = (start: number, end: number) => {
    inline.text += block.slice(start, end);
    for (let offset = start; offset < end; offset++) inline.origin.push(offset);
  };
  const put = (text: string, offset: number) => {
    inline.text += text;
    inline.origin.push(...new Array<number>(text.length).fill(offset));
  };
  const wrap = (outer: Range, start: number, end: number) =>
    inline.wrappers.push({ open: { start: outer.start, end: start }, close: { start: end, end: outer.end } });

  const readText = ({ start, end }: Range) => {
    let from = start;
    for (const { 0: match, 1: lineEnd, index } of block.slice(start, end).matchAll(ENCODED)) {
      const range = { start: start + index, end: start + index + match.length };
      const decoded = decodeString(match);
      if (decoded === match && !lineEnd) continue;
      copy(from, range.start);
      const offset = lineEnd ? range.start + lineEnd.length - 1 : range.start + (match.startsWith('\\') ? 1 : 0);
      put(lineEnd ? '\n' : decoded, offset);
      if (!lineEnd) wrap(range, offset, offset + 1);
      from = range.end;
    }
    copy(from, end);
  };

  const readTag = (html: string, range: Range) => {
    const name = /^<\/?(\w+)/.exec(html)?.[1]?.toLowerCase() ?? '';
    const closing = html.startsWith('</');
    const url = /\shref=["']([^"']+)/.exec(html)?.[1];
    if (url) inline.links.push({ url, range });
    if (PAIRED_TAGS.has(name)) {
      const open = openTags.get(name);
      if (closing && open) inline.wrappers.push({ open, close: range });
      if (closing) openTags.delete(name);
      else openTags.set(name, range);
    }
    if (BREAKING_TAGS.has(name)) put('\u2029', range.start);
    else if (name === 'td' || name === 'th') put(' ', range.start);
    // "List<String>" is not markup, but a tag that wraps the answer ("<answer>") is.
    else if (!PAIRED_TAGS.has(name) && !closing && /\w/.test(block.charAt(range.start - 1)))
      copy(range.start, range.end);
  };

  // A stack, since emphasis can nest deeper than calls can.
  const stack: Nodes[] = parent.children.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    const range = rangeOf(node);
    if (node.type === 'text') readText(range);
    else if (node.type === 'break') put('\u2029', range.start);
    else if (node.type === 'html') readTag(node.value, range);
    else if (node.type === 'inlineCode') {
      const fence = /^`+/.exec(block.slice(range.start, range.end))?.[0].length ?? 1;
      copy(range.start + fence, range.end - fence);
      wrap(range, range.start + fence, range.end - fence);
      for (let offset = range.start; offset < range.end; offset++) inline.code.add(offset);
    } else if ('children' in node && node.type !== 'delete') {
      const [first, last] = [node.children[0], node.children.at(-1)];
      if (first && last) wrap(range, rangeOf(first).start, rangeOf(last).end);
      if (node.type === 'link') inline.links.push({ url: node.url, range });
      // The brackets stay on a link that is only a number, to make it a citation mark.
      if (node.type === 'link' && /^\[\d{1,3}\]/.test(block.slice(range.start, range.start + 5)) && last)
        copy(range.start, rangeOf(last).end + 1);
      else for (const child of node.children.toReversed()) stack.push(child);
    }
  }
  return inline;
}
