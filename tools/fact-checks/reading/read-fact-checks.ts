import { JSONParser, TokenType } from '@streamparser/json';
import { FactmendError, messageOf } from '../../../domain/errors.ts';
import type { FactCheck } from '../../../domain/fact-check.ts';
import { decodeStream } from '../../documents/decode.ts';
import { type Gap, MAX_TEXT_BYTES, oversized, unreadable } from '../../documents/entry.ts';
import { createMarkupParser } from '../../documents/markup-parser.ts';
import { JSON_LIMITS, parseJson, tooDeep } from '../../documents/parse-json.ts';
import { openTable } from '../../documents/read-csv.ts';
import { openBytes, parseName } from '../../documents/read-file.ts';
import { parseLines } from '../../documents/read-records.ts';
import { toDay } from '../../evidence/web/to-day.ts';
import { fieldNamed, toFactChecks } from './to-fact-checks.ts';

export type Item = { kind: 'fact-check'; factCheck: FactCheck } | Gap;
type Chunks = AsyncIterable<Buffer>;

export const RECORD = 'A record needs a "claim", or ClaimReview\'s "claimReviewed".';
const MAX_LENGTH = 20_000;
/** The lists of Data Commons and of Google's API. */
const LISTS = ['dataFeedElement', 'claims'];

const READERS: Record<string, (chunks: Chunks) => AsyncIterable<Item>> = {
  'json jsonld txt html htm xhtml': readJsonOrPage,
  'jsonl ndjson': readLines,
  'csv tsv': readRows,
};

const readerFor = (path: string) =>
  Object.entries(READERS).find(([extensions]) => extensions.split(' ').includes(parseName(path).extension))?.[1];

export const holdsFactChecks = (path: string) => readerFor(path) !== undefined;

/** Streams a file, or the `content` of that name, by its extension. It throws when the rest cannot be read. */
export async function* readFactChecks(path: string, content?: Uint8Array): AsyncGenerator<Item> {
  const reader = readerFor(path);
  const known = Object.keys(READERS).join(' ').replaceAll(' ', ', ');
  if (!reader) throw unreadable(`Not a known format. The extensions are ${known}, with or without gz or bz2.`);
  yield* reader(openBytes(content ?? path, parseName(path).compression));
}

/** JSON of any size, or HTML with JSON-LD in its scripts. Only one record at a time is held. */
export async function* readJsonOrPage(chunks: Chunks): AsyncGenerator<Item> {
  const items: Item[] = [];
  let parser: { write(text: string): void; end(): void } | undefined;
  for await (const text of decodeStream(chunks)) {
    if (!parser && !text.trim()) continue;
    parser ??= createParser(text.trimStart(), items);
    parser.write(text);
    yield* items.splice(0);
  }
  parser?.end();
  yield* items;
}

function createParser(start: string, items: Item[]) {
  if (start.startsWith('<')) return createPageParser(items);
  if (/^[[{]/.test(start)) return createJsonParser(items);
  throw unreadable(
    'Neither JSON nor HTML. Take out any comment or code fence above it; the name of a table must end in .csv or .tsv.',
  );
}

function createJsonParser(items: Item[]) {
  const parser = new JSONParser({ separator: '', stringBufferSize: 0 });
  let [depth, held] = [0, 0];
  parser.onToken = ({ token }) => {
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if ((token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) && ++depth > JSON_LIMITS.depth)
      throw tooDeep();
  };
  parser.onValue = ({ value, parent, stack }) => {
    const isListed =
      Array.isArray(parent) && (stack.length === 1 || (stack.length === 2 && LISTS.includes(String(stack[1]?.key))));
    if (stack.length && !isListed) return;
    held = 0;
    const found = isListed
      ? toItems(parent.pop(), { kind: 'skipped', reason: 'A record with no claim.' })
      : toItems(value);
    for (const item of found) items.push(item);
  };
  parser.onError = (error) => {
    if (error instanceof FactmendError) throw error;
    const fix = 'Take out any comment, code fence or comma before a closing bracket, or fetch it again.';
    throw unreadable(`Not valid JSON, or cut short (${messageOf(error).slice(0, 120)}). ${fix}`, error);
  };
  return {
    write(text: string) {
      parser.write(text);
      held += text.length;
      if (held > MAX_TEXT_BYTES)
        throw oversized(`A record is over ${MAX_TEXT_BYTES / 1e6} MB. Give a list of records, or one per line.`);
    },
    end: () => parser.isEnded || parser.end(),
  };
}

function createPageParser(items: Item[]) {
  let script: string | undefined;
  return createMarkupParser({
    onopentag(name, { type = '' }) {
      if (name === 'script' && /ld\+json/i.test(type)) script = '';
    },
    ontext(text) {
      if (script !== undefined) script += text;
    },
    onclosetag() {
      if (script?.includes('laimReview')) {
        try {
          // Pages often leave line breaks inside the strings.
          for (const item of toItems(parseJson(script.replace(/[\t\r\n]/g, ' ')))) items.push(item);
        } catch {
          items.push({ kind: 'failed', reason: 'A ClaimReview is not valid JSON.' });
        }
      }
      script = undefined;
    },
  });
}

async function* readLines(chunks: Chunks): AsyncGenerator<Item> {
  for await (const parsed of parseLines(chunks, '{"claim": "…", "rating": "False"}')) {
    if (!('value' in parsed)) yield parsed;
    else yield* toItems(parsed.value, { kind: 'skipped', line: parsed.line, reason: 'A record with no claim.' });
  }
}

async function* readRows(chunks: Chunks): AsyncGenerator<Item> {
  const { headers, rows } = await openTable(chunks);
  if (!headers.some((header) => fieldNamed(header) === 'claim')) {
    throw unreadable(
      'No column is headed "claim". The others may be id, title, subtitle, rating, publisher, url and date.',
    );
  }
  const dates = headers.findIndex((header) => fieldNamed(header) === 'date');
  let hasToldOfDates = false;
  for await (const row of rows) {
    if (row.kind === 'failed') yield row;
    if (row.kind !== 'row') continue;
    const date = row.cells[dates];
    if (date && !toDay(date) && !hasToldOfDates) {
      hasToldOfDates = true;
      const reason = `Dates like "${date.slice(0, 40)}" are unclear, and are left out. Write them like 2024-01-31.`;
      yield { kind: 'skipped', line: row.line, reason };
    }
    const record = Object.fromEntries(headers.map((header, at) => [header, row.cells[at]]));
    yield* toItems(record, { kind: 'skipped', line: row.line, reason: 'A record with no claim.' });
  }
}

function toItems(value: unknown, otherwise?: Gap): Item[] {
  const items = toFactChecks(value).map((factCheck): Item => {
    if (Object.values(factCheck).join('').length <= MAX_LENGTH) return { kind: 'fact-check', factCheck };
    const reason = `A fact-check of over ${MAX_LENGTH} characters. Give its claim, not its article.`;
    return { ...otherwise, kind: 'failed', reason };
  });
  return items.length || !otherwise ? items : [otherwise];
}
