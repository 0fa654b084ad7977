import { createHash, randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { type FileHandle, open, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { badInput } from '../../../domain/errors.ts';
import { MAX_REQUEST_BYTES } from '../../../domain/request.ts';
import { inFile } from '../../../tools/documents/entry.ts';
import { refuseOtherFormats } from '../../../tools/documents/read-document.ts';
import { readJsonRecords } from '../../../tools/documents/read-json-records.ts';
import { type TextLine, withShortLines } from '../../../tools/documents/read-lines.ts';
import { nameOf, openInput, STDIN } from '../text-file.ts';
import { cannot } from '../user-error.ts';

export type InputLine = TextLine;

export interface BatchInput {
  stats: Stats;
  /** How many lines are not blank. */
  total: number;
  hash: string;
  lines(): AsyncGenerator<InputLine>;
  close(): Promise<void>;
}

const CHUNK_BYTES = 1 << 16;

/** Reads the input once to count and hash it; `lines` then streams it again. */
export async function openBatchInput(path: string): Promise<BatchInput> {
  const name = nameOf(path);
  if (/\.[ct]sv$/i.test(path)) throw badInput(`${name} is a table. Export it as JSON Lines, or as a JSON list.`);
  const named = (error: unknown) => Promise.reject(inFile(name, error));
  const file = await openRereadable(path)
    .catch(named)
    .catch(cannot(`read ${name}`));
  const { buffer: head } = await file.read(Buffer.alloc(8), 0, 8, 0);
  refuseOtherFormats(name, head);

  const lines = () => readJsonRecords(readChunks(file), MAX_REQUEST_BYTES);

  const hash = createHash('sha256');
  let total = 0;
  try {
    for await (const line of lines()) {
      hash.update(JSON.stringify(line));
      total++;
    }
  } catch (error) {
    await named(error);
  }
  if (total === 0) throw badInput(`${name} is empty. Give one JSON request per line, like {"text": "…"}.`);
  return { stats: await file.stat(), total, hash: hash.digest('hex'), lines, close: () => file.close() };
}

/** A pipe can be read only once, so it is copied to a file that has no name and goes with the process. */
async function openRereadable(path: string): Promise<FileHandle> {
  if (path !== STDIN && (await stat(path)).isFile()) return open(path);
  const copy = join(tmpdir(), `factmend-${randomUUID()}`);
  const file = await open(copy, 'wx+', 0o600);
  await rm(copy);
  await writeFile(file, withShortLines(openInput(path), MAX_REQUEST_BYTES));
  return file;
}

async function* readChunks(file: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
