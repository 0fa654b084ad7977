import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Range } from '../../domain/text.ts';
import { limitMarkup } from './limit-markup.ts';

/**
 * Indented text and HTML blocks often hold prose, so they are parsed as paragraphs. Addresses and footnote marks are
 * found later, with the other citation marks.
 */
const DISABLED = `codeIndented htmlFlow protocolAutolink wwwAutolink emailAutolink gfmFootnoteCall
  gfmPotentialFootnoteCall gfmFootnoteDefinition`.split(/\s+/);
const OPTIONS = {
  extensions: [gfm({ singleTilde: false }), { disable: { null: DISABLED } }],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

const CODE_OR_HIDDEN =
  /^[ \t]*(`{3,}(?=[^`\n]*$)|~{3,})|`[^`\n]+`|<!--|<(think|thinking|pre|script|style)(?: [^<>]*)?>/gim;
/** YAML or TOML. Its first key is in lower case, as the label of an answer between two rules would not be. */
const FRONT_MATTER =
  /^\uFEFF?(---|\+\+\+)[ \t]*\r?\n(?=[a-z][\w-]*(?::| ?=))(?:(?:[\w-]+(?::| ?=)|[ \t#[\]]|- ).*\r?\n|\r?\n){1,200}?\1[ \t]*(?=\r?\n|$)/;
const PARAGRAPH_END = /\r?\n[ \t]*\r?\n|\r[ \t]*\r/g;

/** The parser takes quadratic time over nesting, so a line that opens more quotes and lists than any answer does is flattened. */
const DEEP_NESTING = /^[ \t]*(?:>[ \t]*|(?:[-+*•]|\d{1,9}[.)])[ \t]+){20,}/gm;

export interface Markdown {
  root: Root;
  /** Front matter, reasoning, comments, scripts and preformatted HTML, which the tree leaves out. */
  hidden: Range[];
}

/** Parses an answer. The tree's offsets are those of `text`. */
export function parseMarkdown(text: string): Markdown {
  const hidden = findHidden(text);
  let visible = '';
  for (const { start, end } of hidden)
    visible += text.slice(visible.length, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ');
  visible += text.slice(visible.length);
  visible = visible.replace(DEEP_NESTING, (markers) => ' '.repeat(markers.length));
  // The parser would skip a byte order mark and shift every offset.
  const source = visible.replace(/^\uFEFF/, ' ').replace(/^([ \t]*)[•◦▪●](?=[ \t])/gm, '$1-');
  const extensions = [...OPTIONS.extensions, limitMarkup(source)];
  return { root: fromMarkdown(source, { ...OPTIONS, extensions }), hidden };
}

export function rangeOf({ position }: Nodes): Range {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

export function endsInColon(text: string): boolean {
  return /[:：][*_]*$/.test(text.trimEnd().slice(-5));
}

export function definesFootnote(text: string, at: number): boolean {
  return /^\[\^[\w-]{1,30}\]:/.test(text.slice(at, at + 34));
}

function findHidden(text: string): Range[] {
  let from = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const hidden: Range[] = from ? [{ start: 0, end: from }] : [];
  const neverClosed = new Set<string>();
  for (const { 0: opener, 1: fence, 2: tag, index } of text.matchAll(CODE_OR_HIDDEN)) {
    if (index < from || (!fence && opener.startsWith('`'))) continue;
    const closer = fence ? `^[ \\t]*${fence}+[ \\t]*$` : tag ? `</${tag}>` : '-->';
    const pattern = new RegExp(closer, 'gim');
    pattern.lastIndex = index + opener.length;
    const closed = !neverClosed.has(closer) && pattern.test(text);
    if (!closed) neverClosed.add(closer);
    // An unclosed tag in the middle of a line is only being talked about, and must not hide what follows.
    if (!closed && !fence && !/^$|[\r\n]$/.test(text.slice(Math.max(0, index - 4), index).replace(/ +$/, ''))) continue;
    // Code and reasoning may be cut off; anything else that is left open hides only its paragraph.
    PARAGRAPH_END.lastIndex = fence || /^think/i.test(tag ?? '') ? text.length : index;
    from = closed ? pattern.lastIndex : (PARAGRAPH_END.exec(text)?.index ?? text.length);
    if (!fence) hidden.push({ start: index, end: from });
  }
  return hidden;
}
