import type { Range } from '../../../domain/text.ts';
import { keyToWords } from './key-to-words.ts';
import { packFields } from './pack-fields.ts';
import { cutSentences, joinHeadings, MAX_HEADING, MAX_PASSAGE, type Piece, trimRange } from './piece.ts';
import { toPlainText } from './plain-text.ts';

export interface Table {
  delimiter: string;
  /** Empty for a table without a header row. */
  headers: string[];
}

const DELIMITERS = ['|', '\t', ';', ','];
const RULE = /^[\s|:+-]+$/;
const MAX_NAME = 40;

/** Recognises a Markdown table or delimited rows from the first three lines. */
export function findTable(first: string, second = '', third = ''): Table | undefined {
  for (const delimiter of DELIMITERS) {
    if (!first.includes(delimiter)) continue;
    const piped = delimiter === '|';
    const fenced = piped && first.trimStart().startsWith('|');
    if (!fenced && !second.includes(delimiter)) continue;
    const cells = splitCells(first, delimiter).map((cell) => readCell(first, cell) ?? '');
    const headers = cells.map((cell) => joinHeadings(cell.includes('_') ? keyToWords(cell) : cell));
    if (piped && RULE.test(second) && second.includes('-')) return { delimiter, headers };
    const matches = (line: string) => splitCells(line, delimiter).length === cells.length;
    const proseLike = isProseLike(first, delimiter);
    // A spreadsheet may end every row with empty cells.
    const width = proseLike || piped ? cells.length : Math.max(widthOf(first, delimiter), widthOf(second, delimiter));
    const named = width > (fenced ? 2 : 1) && cells.slice(0, width).every(isColumnName) && matches(second);
    if (named && (!proseLike || (cells.length > 2 && matches(third)))) return { delimiter, headers };
    if (fenced) return { delimiter, headers: [] };
  }
  return undefined;
}

/** Whether `next`, after blank lines, is another row like `last`, and not prose or the header of another table. */
export function goesOn({ delimiter, headers }: Table, last: string, next: string): boolean {
  if (delimiter === '|' || splitCells(next, delimiter).length !== headers.length) return false;
  const isHeader = (line: string) =>
    splitCells(line, delimiter).every((cell, at) => isColumnName(readCell(line, cell) ?? '', at));
  return (!isProseLike(next, delimiter) || isProseLike(last, delimiter)) && (!isHeader(next) || isHeader(last));
}

/** Prose has commas and semicolons too, but with a space after them. */
export function isProseLike(line: string, delimiter: string): boolean {
  return /[,;] /.test(line) && delimiter !== '|' && delimiter !== '\t';
}

function widthOf(line: string, delimiter: string): number {
  return splitCells(line, delimiter).findLastIndex(({ start, end }) => start < end) + 1;
}

export function* readRow(text: string, row: Range, table: Table, heading: string, language: string): Generator<Piece> {
  const line = text.slice(row.start, row.end);
  if (RULE.test(line)) return;
  const cells = splitCells(line, table.delimiter);
  const values = cells.map((cell) => readCell(line, cell));
  // The parts of a long row would lose their subject, which is its first cell.
  const named = joinHeadings(heading, values[0] && values[0].length <= MAX_HEADING ? values[0] : '');
  const fields = cells.flatMap((cell, column) => {
    const value = values[column];
    if (value === '') return [];
    const header = table.headers[column] ?? '';
    const range = { start: row.start + cell.start, end: row.start + cell.end };
    const split = () =>
      Array.from(cutSentences(text, range, language), (sentence) => ({
        ...sentence,
        text: toPlainText(text.slice(sentence.start, sentence.end)),
        heading: joinHeadings(named, header),
      }));
    return [{ ...range, text: value && header ? `${header}: ${value}` : value, split }];
  });
  const isPair = table.headers.length === 0 && cells.length === 2 && !values[0]?.endsWith(':');
  const pieces = [...packFields(fields, heading, isPair ? ': ' : '; ')];
  for (const [index, piece] of pieces.entries()) {
    if (pieces.length === 1) yield { ...piece, ...trimRange(text, row) };
    else yield index > 0 && piece.heading === heading ? { ...piece, heading: named } : piece;
  }
}

function isColumnName(cell: string, column: number): boolean {
  if (cell === '') return column === 0;
  const named = column > 0 || /^\p{L}/u.test(cell);
  return named && cell.length <= MAX_NAME && cell.split(' ').length <= 4 && !/:|[.!?]$|^(?!\d{4}$)\P{L}+$/u.test(cell);
}

function readCell(line: string, { start, end }: Range): string | undefined {
  if (end - start > MAX_PASSAGE) return undefined;
  return toPlainText(line.slice(start, end).replace(/^"(.*)"$/s, (_, inner: string) => inner.replaceAll('""', '"')));
}

function splitCells(line: string, delimiter: string): Range[] {
  const piped = delimiter === '|';
  const cells: Range[] = [];
  let start = 0;
  let quoted = false;
  for (let at = 0; at <= line.length; at++) {
    // A quotation mark inside a cell (5" nails) opens nothing.
    if (line[at] === '"' && !piped && (quoted || at - start < 2 || line[at - 1] === '"')) quoted = !quoted;
    if (at < line.length && (line[at] !== delimiter || quoted || line[at - 1] === '\\')) continue;
    const cell = trimRange(line, { start, end: at });
    const outside = piped && cell.start === cell.end && (start === 0 || at === line.length);
    if (!outside) cells.push(cell);
    start = at + 1;
  }
  return cells;
}
