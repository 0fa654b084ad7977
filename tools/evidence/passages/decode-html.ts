import { Tokenizer } from 'htmlparser2';
import type { Decoded } from './piece.ts';

const tags = (names: string) => new Set(names.split(' '));
const BLOCKS = tags(
  'html head body title main article section header footer nav aside div p blockquote pre figure figcaption details ' +
    'summary address form fieldset legend option ul ol li dl dt dd table caption h1 h2 h3 h4 h5 h6',
);
const INLINE = tags(
  'a abbr b bdi big br button center cite code col colgroup del em font hr i iframe img input ins kbd label link mark ' +
    'meta noscript path picture q s samp select small source span strong sub sup svg tbody td textarea tfoot th thead ' +
    'time tr tt u var wbr',
);
const HIDDEN = tags('script style');
const LINE_STARTS: Record<string, string> = { li: '- ', dd: '- ', title: '# ', caption: '# ' };

export function isHtml(text: string): boolean {
  return /<\/(?:p|div|span|a|b|i|em|strong|li|ul|td|table|h[1-6]|body|script|style)>|<br ?\/?>|<!--|^\s*<p>/i.test(
    text,
  );
}

/**
 * Rewrites HTML as Markdown lines. Text outside every block element keeps its line breaks, since it may be Markdown,
 * and an unknown tag stays as text, since it may be `List<String>`. The tokenizer keeps no stack, so depth is free.
 */
export function decodeHtml(html: string): Decoded {
  const units: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  const row = { open: false, headerCells: 0, dataCells: 0 };
  let depth = 0;
  let lists = 0;
  let preformatted = false;
  let hidden = false;
  /** Markup waits for the text that it applies to, so that `<li><p>` starts one line. */
  let pending = '';
  let tag = { name: '', start: 0 };
  /** The end of the last token. */
  let cursor = 0;

  const write = (text: string, start: number, end: number) => {
    for (let at = 0; at < text.length; at++) {
      units.push(text.charAt(at));
      starts.push(start);
      ends.push(end);
    }
  };
  const writeText = (character: string, start: number, end: number) => {
    const collapsed = depth > 0 && !preformatted && /\s/.test(character);
    if (collapsed && (pending || units.at(-1) === ' ')) return;
    write(pending, start, start);
    pending = '';
    write(collapsed ? ' ' : row.open && character === '|' ? '\\|' : character, start, end);
  };
  const copy = (start: number, end: number) => {
    for (let at = start; at < end && !hidden; at++) writeText(html.charAt(at), at, at + 1);
    cursor = end;
  };
  const endRow = () => {
    if (!row.open) return;
    const end = ends.at(-1) ?? 0;
    write(`${pending.includes('\n') ? '' : ' |'}${row.headerCells > 1 && row.dataCells < 2 ? '\n|-|' : ''}`, end, end);
    Object.assign(row, { open: false, headerCells: 0, dataCells: 0 });
    pending = '\n';
  };
  const readTag = (name: string, opens: boolean, start: number, end: number) => {
    if (HIDDEN.has(name)) hidden = opens;
    else if (!BLOCKS.has(name) && !INLINE.has(name)) copy(start, end);
    cursor = end;
    if (name === 'tr' || name === 'table') endRow();
    if (name === 'pre') preformatted = opens;
    if (name === 'ul' || name === 'ol') lists = Math.max(0, lists + (opens ? 1 : -1));
    if (BLOCKS.has(name)) depth = Math.max(0, depth + (opens ? 1 : -1));
    if (opens && (name === 'td' || name === 'th')) {
      pending = row.open ? `${pending} | ` : `${pending.startsWith('\n\n') ? '\n' : ''}\n| `;
      row.open = true;
      row[name === 'th' ? 'headerCells' : 'dataCells']++;
    } else if (BLOCKS.has(name) || name === 'br' || name === 'hr') {
      const marker = opens ? (/^h\d$/.test(name) ? '# ' : LINE_STARTS[name]) : undefined;
      // A break inside a cell, of an HTML or a Markdown table, must not end the row.
      if (row.open || (name === 'br' && depth === 0)) pending ||= ' ';
      else if (marker) pending = `\n\n${'  '.repeat(Math.min(lists, 8))}${marker}`;
      else if (!opens || !pending.startsWith('\n\n')) pending = name === 'br' ? '\n' : '\n\n';
    }
  };
  const skipTo = (end: number) => {
    cursor = end + 1;
  };
  const endOpenTag = (end: number) => readTag(tag.name, true, tag.start, end + 1);
  const ignore = () => {};

  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: copy,
      ontextentity(codePoint, end) {
        if (!hidden) writeText(String.fromCodePoint(codePoint), html.lastIndexOf('&', end - 1), end);
        cursor = end;
      },
      onopentagname(start, end) {
        tag = { name: html.slice(start, end).toLowerCase(), start: start - 1 };
      },
      onopentagend: endOpenTag,
      onselfclosingtag: endOpenTag,
      onclosetag: (start, end) => readTag(html.slice(start, end).toLowerCase(), false, start - 2, end + 1),
      oncdata(start, end, endOffset) {
        copy(start, end - endOffset);
        skipTo(end);
      },
      oncomment: (_, end) => skipTo(end),
      ondeclaration: (_, end) => skipTo(end),
      onprocessinginstruction: (_, end) => skipTo(end),
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  // The tokenizer drops what follows a "<" that is never closed.
  copy(cursor, html.length);
  endRow();
  return { text: units.join(''), starts, ends };
}
