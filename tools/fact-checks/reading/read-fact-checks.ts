import { JSONParser } from '@streamparser/json';
import { Parser } from 'htmlparser2';
import { messageOf } from '../../../domain/errors.ts';
import type { FactCheck } from '../../../domain/fact-check.ts';
import { decodeStream, NOT_TEXT } from '../../documents/decode.ts';
import { type Gap, unreadable } from '../../documents/entry.ts';
import { openTable } from '../../documents/read-csv.ts';
import { openBytes, parseName } from '../../documents/read-file.ts';
import { readTextLines } from '../../documents/read-lines.ts';
import { parseJson, withShortLines } from '../../documents/read-records.ts';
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
  throw unreadable('Neither JSON nor HTML. The name of a table must end in .csv or .tsv.');
}

function createJsonParser(items: Item[]) {
  const parser = new JSONParser({ separator: '', stringBufferSize: 0 });
  parser.onValue = ({ value, parent, stack }) => {
    const list = String(stack[1]?.key);
    if (!stack.length) items.push(...toItems(value));
    else if (Array.isArray(parent) && (stack.length === 1 || (stack.length === 2 && LISTS.includes(list)))) {
      items.push(...toItems(parent.pop(), { kind: 'skipped', reason: 'A record with no claim.' }));
    }
  };
  parser.onError = (error) => {
    throw unreadable(
      `Not valid JSON, or cut short (${messageOf(error).slice(0, 120)}). Fetch or save it again.`,
      error,
    );
  };
  return { write: (text: string) => parser.write(text), end: () => parser.isEnded || parser.end() };
}

function createPageParser(items: Item[]) {
  let script: string | undefined;
  return new Parser({
    onopentag(name, { type = '' }) {
      if (name === 'script' && /ld\+json/i.test(type)) script = '';
    },
    ontext(text) {
      if (script !== undefined) script += text;
    },
    onclosetag() {
      if (script?.includes('laimReview')) {
        // Pages often leave line breaks inside the strings.
        const value = parseJson(script.replace(/[\t\r\n]/g, ' '));
        items.push(
          ...(value ? toItems(value) : [{ kind: 'failed', reason: 'A ClaimReview is not valid JSON.' } as const]),
        );
      }
      script = undefined;
    },
  });
}

async function* readLines(chunks: Chunks): AsyncGenerator<Item> {
  for await (const { number: line, text } of readTextLines(withShortLines(chunks))) {
    const value = text === null ? undefined : parseJson(text);
    const fix = 'Write one object per line, like {"claim": "…", "rating": "False"}.';
    if (value === undefined) yield { kind: 'failed', line, reason: text === null ? NOT_TEXT : `Not JSON. ${fix}` };
    else yield* toItems(value, { kind: 'skipped', line, reason: 'A record with no claim.' });
  }
}

async function* readRows(chunks: Chunks): AsyncGenerator<Item> {
  const { headers, rows } = await openTable(chunks);
  if (!headers.some((header) => fieldNamed(header) === 'claim')) {
    throw unreadable(
      'No column is headed "claim". The others may be id, title, subtitle, rating, publisher, url and date.',
    );
  }
  for await (const row of rows) {
    if (row.kind === 'failed') yield row;
    if (row.kind !== 'row') continue;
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
