import type { Range } from '../../../domain/text.ts';
import { cutSentences, joinHeadings, MAX_HEADING, type Piece } from './piece.ts';
import { toPlainText } from './plain-text.ts';
import { findTable, goesOn, isProseLike, readRow, type Table } from './read-table.ts';

interface Line extends Range {
  /** What follows the indent and any heading, list or quotation marker. */
  content: string;
  indent: number;
  /** Its number in an ordered list, by which an answer may cite it as a step or clause; else empty. */
  number: string;
  kind: 'blank' | 'rule' | 'heading' | 'item' | 'text';
}

/** After a few blank lines, the rest are one. */
const LINE = /([^\r\n]*)(?:(?<=[\r\n]{4})[\r\n]+|\r\n?|\n|$)/g;
const MARKER = /^(\s*)(?:> ?){0,8}(?:(#{1,6} +|={2,6} *(?=[^=]))|([-*+•▪] +|\d{1,3}[.)] +))?/;
const RULE = /^(?:[-=*_\s]{3,}|(?:```|~~~)\w*)$/;
const SENTENCE_END = /[.!?;…。！？；]["'”’)\]*_]{0,3}$/;
const LEAD_IN_END = /[:：][*_]{0,2}$/;
const FIELD = /^[^.!?:：]{1,40}(?::[*_]{0,2}\s|：)/;
const MAX_TITLE = 70;
/** A line this long without an end was probably wrapped. */
const WRAPPED = 55;

/** Reads prose, Markdown and delimited rows a line at a time: a full Markdown parse takes about 20 s a megabyte. */
export function* readLines(text: string, language: string): Generator<Piece> {
  const lines = Array.from(text.matchAll(LINE), (match) => toLine(match[1] ?? '', match.index));
  let section = '';
  /** What introduces the list or table being read, outermost first. */
  let leadIns: { indent: number; text: string }[] = [];

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line || line.kind === 'blank' || line.kind === 'rule') continue;
    const table = tableAt(lines, at);
    const titled = !table && (line.kind === 'heading' || isTitle(lines, at));
    const listed = table ? leadIns.at(-1)?.indent === -1 : line.kind === 'item' || line.indent > 0;
    const follows = lines[at - 1]?.kind === 'text' && FIELD.test(line.content);
    if (titled || !(listed || follows)) leadIns = [];
    while (line.kind === 'item' && (leadIns.at(-1)?.indent ?? -1) >= line.indent) leadIns.pop();
    const heading = titled ? '' : joinHeadings(section, ...leadIns.slice(-2).map((leadIn) => leadIn.text));

    if (table) {
      if (table.headers.length > 0) yield* readRow(text, line, { ...table, headers: [] }, heading, language);
      else at--;
      for (let next = nextRow(lines, at, table); next !== undefined; next = nextRow(lines, at, table)) {
        at = next;
        yield* readRow(text, lines[at] as Line, table, heading, language);
      }
      leadIns = [];
      continue;
    }

    while (!titled && continues(lines[at], lines[at + 1]) && !opensExport(lines, at + 1)) at++;
    const last = lines[at] ?? line;
    let sentence = '';
    for (const range of cutSentences(text, { start: line.start, end: last.end }, language)) {
      sentence = toPlainText(text.slice(range.start, range.end).replace(/\n> ?/g, ' '));
      const isNumbered = line.number && sentence && range.start === line.start;
      yield { ...range, text: isNumbered ? `${line.number}. ${sentence}` : sentence, heading };
    }
    const label = sentence.replace(/[:：]$/, '');
    if (titled) section = line.content.length > MAX_HEADING ? label : toPlainText(line.content);
    else if (line.kind === 'item') leadIns.push({ indent: line.indent, text: label });
    else if (LEAD_IN_END.test(last.content)) leadIns = [{ indent: -1, text: label }];
  }
}

function tableAt(lines: Line[], at: number): Table | undefined {
  const line = lines[at];
  return line?.kind === 'text' ? findTable(line.content, lines[at + 1]?.content, lines[at + 2]?.content) : undefined;
}

/** A spreadsheet's table, whose title rows are no wrapped sentence. */
function opensExport(lines: Line[], at: number): boolean {
  return !isProseLike(lines[at]?.content ?? '', ',') && tableAt(lines, at) !== undefined;
}

function nextRow(lines: Line[], last: number, table: Table): number | undefined {
  let next = last + 1;
  while (lines[next]?.content === '') next++;
  const row = lines[next]?.content;
  if (!row?.includes(table.delimiter)) return undefined;
  return next === last + 1 || goesOn(table, lines[last]?.content ?? '', row) ? next : undefined;
}

function toLine(raw: string, offset: number): Line {
  const [marker = '', indent = '', heading, item] = MARKER.exec(raw) ?? [];
  const rest = raw.slice(marker.length).trimStart();
  const content = (heading ? rest.replace(/(?: #{1,6}|={2,6}) {0,8}$/, '') : rest).trimEnd();
  const start = offset + raw.length - rest.length;
  const marked = heading ? 'heading' : item ? 'item' : 'text';
  const kind = /^[,;]*$/.test(content) ? 'blank' : RULE.test(raw) ? 'rule' : marked;
  return {
    start,
    end: start + content.length,
    content,
    indent: indent.length,
    number: /^\d+/.exec(item ?? '')?.[0] ?? '',
    kind,
  };
}

/** Whether `next` carries on a sentence that was wrapped at the end of `line`. */
function continues(line: Line | undefined, next: Line | undefined): boolean {
  if (!line || next?.kind !== 'text' || next.content.includes('|') || FIELD.test(next.content)) return false;
  if (LEAD_IN_END.test(line.content)) return false;
  // The sentence splitter knows whether a full stop at the end of a long line belongs to an abbreviation.
  const long = line.content.length >= WRAPPED;
  if (SENTENCE_END.test(line.content)) return long && next.content.length >= WRAPPED;
  return long || line.content.endsWith(',') || (/^\p{Ll}/u.test(next.content) && line.content.includes(' '));
}

/** A short line that is underlined, or stands over a paragraph, a list, a table or fields. */
function isTitle(lines: Line[], at: number): boolean {
  const [before, line, next] = [lines[at - 1], lines[at], lines[at + 1]];
  if (line?.kind !== 'text' || line.content.length > MAX_TITLE || !/\p{L}/u.test(line.content)) return false;
  if (SENTENCE_END.test(line.content.replace(/[?？]$/, '')) || LEAD_IN_END.test(line.content)) return false;
  if (FIELD.test(line.content) || (before?.kind === 'text' && !SENTENCE_END.test(before.content))) return false;
  if (next?.kind === 'rule') return true;
  const below = next?.kind === 'blank' ? lines[at + 2] : next;
  if (!below || below.kind === 'heading' || continues(line, next)) return false;
  const { kind, content } = below;
  return kind === 'item' || content.length > MAX_TITLE || SENTENCE_END.test(content) || /[:：|]/.test(content);
}
