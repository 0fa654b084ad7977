import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { decode } from '../../tools/documents/decode.ts';
import { MAX_TEXT_BYTES } from '../../tools/documents/entry.ts';
import { megabytes, printMessage } from './terminal.ts';
import { badInput, cannot } from './user-error.ts';

export const STDIN = '-';

export interface TextFile {
  /** What to call it in messages. */
  name: string;
  /** Without the byte-order mark. */
  text: string;
  /** The encoding that its byte-order mark names; null when it has none, and so is UTF-8. */
  bom: ReturnType<typeof getBOMEncoding>;
}

/** By their first bytes: the first two can be pure ASCII, and would pass for text. */
const FORMATS = Object.entries({
  '%PDF-': 'a PDF. Save or export it as plain text',
  '{\\rtf': 'an RTF document. Save it as plain text',
  'PK\x03\x04': 'a ZIP archive, as DOCX and XLSX files are. Save or export it as plain text',
  '\x1f\x8b': 'compressed with gzip. Unpack it first',
  PAR1: 'a Parquet file. Export it as JSON Lines',
});

export function nameOf(path: string): string {
  return path === STDIN ? '<stdin>' : path;
}

/** False for a path that cannot be looked at: reading it says why. */
export async function isFolder(path: string): Promise<boolean> {
  return path !== STDIN && Boolean((await stat(path).catch(() => undefined))?.isDirectory());
}

export function openInput(path: string): Readable {
  if (path !== STDIN) return createReadStream(path);
  if (process.stdin.isTTY) printMessage('Reading from the terminal; end with Ctrl-D, or name a file.');
  return process.stdin;
}

export function refuseOtherFormats(name: string, bytes: Buffer): void {
  const head = bytes.toString('latin1', 0, 8);
  const format = FORMATS.find(([signature]) => head.startsWith(signature));
  if (format) throw badInput(`${name} is ${format[1]}.`);
}

/** The bytes of `text` in the encoding of the file that it came from. */
export function encode(text: string, { bom }: TextFile): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, bom?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return bom === 'utf-16be' ? bytes.swap16() : bytes;
}

export async function readTextFile(path: string): Promise<TextFile> {
  return toTextFile(nameOf(path), await readBytes(path).catch(cannot(`read ${nameOf(path)}`)));
}

/** A source may also be a PDF or a DOCX file, whose text is never written back. */
export async function readSourceFile(path: string): Promise<Pick<TextFile, 'name' | 'text'>> {
  const name = nameOf(path);
  const bytes = await readBytes(path).catch(cannot(`read ${name}`));
  const isPdf = /\.pdf$/i.test(path) || bytes.toString('latin1', 0, 5) === '%PDF-';
  if (!isPdf && !/\.docx$/i.test(path)) return toTextFile(name, bytes);
  const read: (bytes: Buffer) => Promise<{ text: string; note?: string }> = isPdf
    ? (await import('../../tools/documents/read-pdf.ts')).readPdf
    : (await import('../../tools/documents/read-docx.ts')).readDocx;
  const { text, note } = await read(bytes).catch((error) => {
    throw badInput(`${name}: ${messageOf(error)}`);
  });
  if (note) printMessage(`note: ${name}: ${note}`);
  return { name, text };
}

function toTextFile(name: string, bytes: Buffer): TextFile {
  refuseOtherFormats(name, bytes);
  const bom = getBOMEncoding(bytes);
  const text = decode(bytes, bom ?? 'utf-8');
  if (text === null) throw badInput(`${name} is binary, or text in another encoding. Save it as UTF-8 text.`);
  return { name, text, bom };
}

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of openInput(path)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_TEXT_BYTES) {
      throw new FactmendError('too-large', `${nameOf(path)} is over ${megabytes(MAX_TEXT_BYTES)}. Pass a part of it.`);
    }
  }
  return Buffer.concat(chunks);
}
