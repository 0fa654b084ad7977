import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { FactmendError } from '../../domain/errors.ts';

/** Reads a data file, which may have been gzipped. */
export function readBytes(path: string): Buffer {
  if (existsSync(path)) return readFileSync(path);
  if (existsSync(`${path}.gz`)) return gunzipSync(readFileSync(`${path}.gz`));
  throw new FactmendError('invalid-input', `There is no ${path}; docs/evaluation.md says what the data folder holds.`);
}

export function readData(path: string): string {
  return readBytes(path).toString('utf8');
}

export function readRecords<Row>(path: string): Row[] {
  return readData(path)
    .split('\n')
    .flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}
