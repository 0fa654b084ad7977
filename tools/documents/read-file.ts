import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { decode, NOT_TEXT } from './decode.ts';
import { type Entry, MAX_TEXT_BYTES, unreadable } from './entry.ts';
import { readJson } from './read-json.ts';
import { readJsonLines } from './read-records.ts';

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
const OPENING_TITLE =
  /^(?:---\r?\n(?:.*\r?\n){0,30}?title: *["']?(.+?)["']? *\r?\n|(?:---\r?\n(?:.*\r?\n){0,30}?---)?\s*# +(.+))/;

const READERS: Record<string, Reader> = {
  async 'md markdown txt'(chunks, name) {
    return toEntries({ text: await readText(chunks) }, name);
  },
  async 'html htm xhtml'(chunks, name) {
    return toEntries((await import('./read-html.ts')).readHtml(await readText(chunks)), name);
  },
  async pdf(chunks, name) {
    return toEntries(await (await import('./read-pdf.ts')).readPdf(await readBytes(chunks, MAX_BINARY_BYTES)), name);
  },
  async docx(chunks, name) {
    return toEntries(await (await import('./read-docx.ts')).readDocx(await readBytes(chunks, MAX_BINARY_BYTES)), name);
  },
  'csv tsv': async (chunks, name) => (await import('./read-csv.ts')).readCsv(chunks, name),
  json: async (chunks, name) => readJson(await readText(chunks), name),
  'jsonl ndjson': async (chunks) => readJsonLines(chunks),
  xml: async (chunks) => (await import('./read-dump.ts')).readDump(chunks),
};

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
  const open = () => (typeof file === 'string' ? createReadStream(file) : inChunks(file));
  if (!compression) return yield* open();
  const unpack = compression === 'gz' ? createGunzip() : (await import('unbzip2-stream')).default();
  // The bzip2 stream is of the old kind, which cannot be iterated.
  const bytes: Readable = pipeline(open(), unpack, new PassThrough(), () => {});
  try {
    yield* bytes;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    throw unreadable(
      `Not a ${compression} file, or a damaged one (${messageOf(error)}). Fetch or pack it again.`,
      error,
    );
  }
}

async function readBytes(chunks: Chunks, limit: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    size += chunk.length;
    if (size > limit) throw unreadable(`Over ${limit / 1e6} MB. Split it, or write it as JSON Lines.`);
  }
  return Buffer.concat(parts);
}

async function readText(chunks: Chunks): Promise<string> {
  const text = decode(await readBytes(chunks, MAX_TEXT_BYTES));
  if (text === null) throw unreadable(NOT_TEXT);
  return text;
}

/** A document goes by the name that it gives itself, and also by its file's. */
function toEntries({ text, names, note }: { text: string; names?: string[]; note?: string }, name: string): Entry[] {
  const own = names ?? OPENING_TITLE.exec(text)?.slice(1) ?? [];
  const [title, ...aliases] = new Set(
    [...own.map((one) => one?.trim()), name].filter((one) => one && one.length <= MAX_TITLE),
  );
  return [
    ...(note ? [{ kind: 'skipped', reason: note } as const] : []),
    { kind: 'document', title, aliases: aliases as string[], text },
  ];
}
