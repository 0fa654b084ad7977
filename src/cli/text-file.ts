import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { MAX_TEXT_BYTES, oversized } from '../../tools/documents/entry.ts';
import { readDocument, readPlainText } from '../../tools/documents/read-document.ts';
import { readBody } from '../../tools/evidence/network/read-body.ts';
import { megabytes, printMessage } from './terminal.ts';
import { cannot } from './user-error.ts';

export const STDIN = '-';

export interface TextFile {
  /** What to call it in messages. */
  name: string;
  /** Without the byte-order mark. */
  text: string;
  /** The encoding that its byte-order mark names; null when it has none, and so is UTF-8. */
  bom: ReturnType<typeof getBOMEncoding>;
}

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

/** The bytes of `text` in the encoding of the file that it came from. */
export function encode(text: string, { bom }: TextFile): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, bom?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return bom === 'utf-16be' ? bytes.swap16() : bytes;
}

export async function readTextFile(path: string): Promise<TextFile> {
  const name = nameOf(path);
  const bytes = await readBytes(path).catch(cannot(`read ${name}`));
  return { name, text: readPlainText(name, bytes), bom: getBOMEncoding(bytes) };
}

/** A source may also be a PDF or a DOCX file, whose text is never written back. */
export async function readSourceFile(path: string): Promise<Pick<TextFile, 'name' | 'text'>> {
  const name = nameOf(path);
  const { text, note } = await readDocument(name, await readBytes(path).catch(cannot(`read ${name}`)));
  if (note) printMessage(`note: ${name}: ${note}`);
  return { name, text };
}

async function readBytes(path: string): Promise<Buffer> {
  const bytes = await readBody(openInput(path), MAX_TEXT_BYTES);
  if (!bytes) throw oversized(`${nameOf(path)} is over ${megabytes(MAX_TEXT_BYTES)}. Pass a part of it.`);
  return bytes;
}
