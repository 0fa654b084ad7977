import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { readBody } from '../evidence/network/read-body.ts';
import { decode, NOT_TEXT } from './decode.ts';
import { type Entry, MAX_TEXT_BYTES, oversized, unreadable } from './entry.ts';
import { readJson } from './read-json.ts';
import { readJsonLines } from './read-records.ts';
import { unpack } from './unpack.ts';

type Chunks = AsyncIterable<Buffer>;
/** `name` is the file's name, as words. */
type Reader = (chunks: Chunks, name: string) => Promise<Iterable<Entry> | AsyncIterable<Entry>>;

/** Pictures make these much larger than their text. */
const MAX_BINARY_BYTES = 300e6;
/** As a file is read. */
const CHUNK_BYTES = 65_536;
const MAX_TITLE = 200;
/** Wikimedia numbers the parts of a dump after the extension: "pages-articles1.xml-p1p41242.bz2". */
const NAME = /^(.*?)\.([a-z]+)(?:(?<=xml)-[\w-]+)?(?:\.(gz|bz2))?$/is;
const OPENING_TITLE = /^(?:---\n(?:.*\n){0,30}?title: *["']?(.+?)["']? *\n|(?:---\n(?:.*\n){0,30}?---)?\s*# +(.+))/;
const OPENING_LENGTH = 5000;

const READERS: Record<string, Reader> = {
  async 'md markdown txt'(chunks, name) {
    return toEntries({ text: await readText(chunks) }, name);
  },
  async 'html htm xhtml'(chunks, name) {
    return toEntries((await import('./read-html.ts')).readHtml(await readText(chunks)), name);
  },
  pdf: binaryReader('pdf'),
  docx: binaryReader('docx'),
  'csv tsv': async (chunks, name) => (await import('./read-csv.ts')).readCsv(chunks, name),
  json: async (chunks, name) => readJson(await readText(chunks), name),
  'jsonl ndjson': async (chunks) => readJsonLines(chunks),
  xml: async (chunks) => (await import('./read-dump.ts')).readDump(chunks),
};

function binaryReader(format: 'pdf' | 'docx'): Reader {
  return async (chunks, name) => {
    const { readBinary } = await import('./read-apart.ts');
    return toEntries(await readBinary(format, await readBytes(chunks, MAX_BINARY_BYTES)), name);
  };
}

export function isKnownFormat(path: string): boolean {
  return parseName(path).reader !== undefined;
}

/** What a file holds, by its extension; with `content`, the path is only a name. A failure is the last entry. */
export async function* readFile(path: string, content?: Uint8Array): AsyncGenerator<Entry> {
  const { stem, reader, compression } = parseName(path);
  if (!reader) {
    const known = Object.keys(READERS).join(' ').replaceAll(' ', ', ');
    return yield {
      kind: 'broken',
      reason: `Not a known format. The extensions are ${known}, with or without gz or bz2.`,
    };
  }
  try {
    yield* await reader(openBytes(content ?? path, compression), stem.replace(/[-_\s]+/g, ' ').trim());
  } catch (error) {
    yield { kind: 'broken', reason: describeFailure(error) };
  }
}

export function describeFailure(error: unknown): string {
  if (error instanceof FactmendError) return error.message;
  const [, cause = messageOf(error)] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return `Cannot be read: ${cause}.`;
}

export function parseName(path: string) {
  const [, stem = '', extension = '', compression] = NAME.exec(basename(path)) ?? [];
  const [, reader] = Object.entries(READERS).find(([all]) => all.split(' ').includes(extension.toLowerCase())) ?? [];
  return { stem, extension: extension.toLowerCase(), reader, compression: compression?.toLowerCase() };
}

function* inChunks(bytes: Uint8Array): Generator<Buffer> {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < whole.length; at += CHUNK_BYTES) yield whole.subarray(at, at + CHUNK_BYTES);
}

/** Of the file at a path, or of the same in memory. */
export async function* openBytes(file: string | Uint8Array, compression: string | undefined): AsyncGenerator<Buffer> {
  if (compression) yield* unpack(openBytes(file, undefined), compression);
  else yield* typeof file === 'string' ? createReadStream(file) : inChunks(file);
}

async function readBytes(chunks: Chunks, limit: number): Promise<Buffer> {
  const bytes = await readBody(chunks, limit);
  if (!bytes) throw oversized(`Over ${limit / 1e6} MB. Split it, or write it as JSON Lines.`);
  return bytes;
}

async function readText(chunks: Chunks): Promise<string> {
  const text = decode(await readBytes(chunks, MAX_TEXT_BYTES));
  if (text === null) throw unreadable(NOT_TEXT);
  return text;
}

/** A document goes by the name that it gives itself, and also by its file's. */
function toEntries({ text, names, note }: { text: string; names?: string[]; note?: string }, name: string): Entry[] {
  const opening = text
    .slice(0, OPENING_LENGTH)
    .replace(/\r\n?/g, '\n')
    .replace(/[ \t]+/g, ' ')
    .replaceAll(' \n', '\n');
  const own = names ?? OPENING_TITLE.exec(opening)?.slice(1) ?? [];
  const [title, ...aliases] = new Set(
    [...own.map((one) => one?.trim()), name].filter((one) => one && one.length <= MAX_TITLE),
  );
  return [
    ...(note ? [{ kind: 'skipped', reason: note } as const] : []),
    { kind: 'document', title, aliases: aliases as string[], text },
  ];
}
