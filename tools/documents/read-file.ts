import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Entry } from './entry.ts';
import { readJsonLines } from './read-records.ts';

export function isKnownFormat(path: string): boolean {
  return /\.jsonl(\.gz)?$/i.test(path);
}

export function readFile(path: string): AsyncIterable<Entry> {
  const bytes = createReadStream(path);
  return readJsonLines(path.endsWith('.gz') ? pipeline(bytes, createGunzip(), () => {}) : bytes);
}
