import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { z } from 'zod';
import { decodeStream } from './decode.ts';
import { type Entry, MAX_TEXT_BYTES, oversized, unreadable } from './entry.ts';
import { withShortLines } from './read-lines.ts';
import { areRecordFields, createRecordReader } from './read-records.ts';

interface Layout {
  delimiter: string;
  /** How many rows stand above the table, as its title and notes do. */
  above: number;
  /** Empty when the table starts with data. */
  headers: string[];
}

const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE = { length: 50_000, rows: 50 };
/** A long table becomes several documents, so that it need not be held whole. */
const PART_LENGTH = 200_000;
/** As many as Excel has. */
const MAX_COLUMNS = 16_384;
const OPTIONS = {
  record_delimiter: ['\r\n', '\n', '\r'],
  // The fence round a table that was copied from a chat.
  comment: '```',
  comment_no_infix: true,
  relax_column_count: true,
  relax_quotes: true,
  skip_records_with_empty_values: true,
  max_record_size: MAX_TEXT_BYTES,
  // Or a line of nothing but separators would become millions of cells.
  ignore_last_delimiters: MAX_COLUMNS + 1,
};
/** A number other than a year, which no column is called. */
const DATUM = /^(?!\d{4}$)[-+$€£]?\d[\d., ]*%?$/;

/** What stands above the table, a row of it, or a row that does not fit it. */
type Row =
  | { kind: 'above' | 'row'; cells: string[]; raw: string; line: number }
  | { kind: 'failed'; line: number; reason: string };

/** Finds a table's delimiter and headers, then streams its rows. */
export async function openTable(chunks: AsyncIterable<Buffer>) {
  const pieces = decodeStream(withShortLines(chunks));
  let sample = '';
  for (let next = await pieces.next(); !next.done; next = await pieces.next()) {
    sample += next.value;
    if (sample.length > SAMPLE.length) break;
  }
  const { delimiter, above, headers } = findLayout(sample);
  async function* rows(): AsyncGenerator<Row> {
    let count = 0;
    for await (const row of readRows(sample, pieces, delimiter)) {
      if (++count <= above) yield { kind: 'above', ...row };
      else if (count === above + 1 && headers.length) continue;
      else if (headers.length && row.cells.slice(headers.length).some(Boolean)) {
        const reason = `More cells than headers. Put quotes round a cell that has "${delimiter}".`;
        yield { kind: 'failed', line: row.line, reason };
      } else yield { kind: 'row', ...row };
    }
  }
  return { delimiter, headers, rows: rows() };
}

/** Rows with the fields of a record are a document each. Any other table is one, read a row at a time. */
export async function* readCsv(chunks: AsyncIterable<Buffer>, title: string): AsyncGenerator<Entry> {
  const { delimiter, headers, rows } = await openTable(chunks);
  const fields = headers.map((header) => header.toLowerCase());
  const areRecords = areRecordFields(fields.filter(Boolean));
  const readRecord = createRecordReader();

  let part = { text: '', place: '', rows: [] as string[], length: 0 };
  const toEntry = ({ text, place, rows }: typeof part): Entry => {
    return { kind: 'document', title, place, text, table: { delimiter, headers, rows } };
  };
  for await (const row of rows) {
    if (row.kind === 'failed') {
      yield row;
      continue;
    }
    const { kind, cells, raw, line } = row;
    if (kind === 'above') part.text += /^"?sep=/.test(raw) ? '' : `${cells.filter(Boolean).join(' ')}\n\n`;
    else if (areRecords) yield* readRecord(toRecord(fields, cells), `:${line}`, line);
    else {
      if (part.length > PART_LENGTH) {
        yield toEntry(part);
        part = { text: '', place: `:${line}`, rows: [], length: 0 };
      }
      part.rows.push(raw);
      part.length += raw.length;
    }
  }
  if (part.rows.length) yield toEntry(part);
  else if (!areRecords) yield { kind: 'skipped', reason: 'A table with no rows.' };
}

export interface Table {
  delimiter: string;
  /** The rows above the table, such as its title. */
  above: string[][];
  headers: string[];
  rows: string[][];
}

/** A table that is small enough to hold whole. */
export function readTable(text: string): Table {
  const { delimiter, above, headers } = findLayout(text.slice(0, SAMPLE.length));
  let all: string[][];
  try {
    all = parseWhole(text, { ...OPTIONS, delimiter });
  } catch (error) {
    throw notCsv(error);
  }
  const rows = all.slice(above + (headers.length ? 1 : 0)).map((cells) => cells.map((cell) => cell.trim()));
  const long = headers.length ? rows.find((cells) => cells.slice(headers.length).some(Boolean)) : undefined;
  if (long)
    throw unreadable(
      `The row of "${long[0]}" has more cells than headers. Put quotes round a cell that has "${delimiter}".`,
    );
  return { delimiter, above: all.slice(0, above), headers, rows };
}

/** The items of a cell like "red; blue". */
export function splitList(cell: string): string[] {
  return cell.split(/[|;]/).flatMap((item) => item.trim() || []);
}

function notCsv(error: unknown): unknown {
  if (!(error instanceof CsvError)) return error;
  return unreadable(`Not valid CSV (${error.message}). Look for a quotation mark that is never closed.`, error);
}

async function* readRows(sample: string, rest: AsyncIterable<string>, delimiter: string) {
  async function* all() {
    yield sample;
    yield* rest;
  }
  const parser = pipeline(Readable.from(all()), parse({ ...OPTIONS, delimiter, raw: true, info: true }), () => {});
  let line = 0;
  try {
    for await (const row of parser as AsyncIterable<{ record: string[]; raw: string; info: { lines: number } }>) {
      line = row.info.lines;
      yield {
        cells: row.record.map((cell) => cell.trim()),
        raw: row.raw.replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, ''),
        line,
      };
    }
  } catch (error) {
    throw notCsv(error);
  }
}

/** The parser's own detection fails on text outside ASCII. The delimiter is the one that gives most rows one width. */
function findLayout(sample: string): Layout {
  const tables = DELIMITERS.map((delimiter) => {
    const rows: string[][] = parseWhole(sample, {
      ...OPTIONS,
      delimiter,
      to: SAMPLE.rows,
      skip_records_with_error: true,
    });
    const rowsOf = (width: number) => (width > 1 ? rows.filter((row) => row.length === width).length : 0);
    const [width = 1] = rows.map((row) => row.length).sort((a, b) => rowsOf(b) - rowsOf(a) || b - a);
    // A share, since a wrong delimiter also breaks a cell of several lines into more rows.
    return { delimiter, rows, fit: rowsOf(width) / (rows.length + 1) };
  });
  const best = tables.reduce((a, b) => (b.fit > a.fit ? b : a));
  const filled = best.rows.map((row) => row.filter((cell) => cell.trim()).length);
  const widest = Math.max(...filled);
  if (widest > MAX_COLUMNS) throw oversized(`The table has over ${MAX_COLUMNS} columns. Keep those that matter.`);
  // The corner cell of a header may be empty.
  const above = Math.max(
    0,
    filled.findIndex((cells) => cells >= Math.min(widest, Math.max(2, widest / 2 + 0.5))),
  );
  const first = (best.rows[above] ?? []).map((cell) => cell.trim());
  return { delimiter: best.delimiter, above, headers: first.some((cell) => DATUM.test(cell)) ? [] : first };
}

/** A cell that does not fit its field is left as it is, for the record's schema to refuse. */
function toRecord(fields: string[], cells: string[]): object {
  const {
    aliases,
    authority,
    private: hidden,
    ...rest
  } = Object.fromEntries(fields.flatMap((field, at) => (field ? [[field, cells[at]]] : [])));
  return {
    ...rest,
    aliases: aliases ? splitList(aliases) : undefined,
    authority: authority && Number(authority.replace(',', '.')),
    private: hidden && (z.stringbool().safeParse(hidden).data ?? hidden),
  };
}
