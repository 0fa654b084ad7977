import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { FactmendError } from '../../domain/errors.ts';

/** Reads a data file, which may have been gzipped. */
export function readData(path: string): string {
  if (existsSync(path)) return readFileSync(path, 'utf8');
  if (existsSync(`${path}.gz`)) return gunzipSync(readFileSync(`${path}.gz`)).toString('utf8');
  throw new FactmendError('invalid-input', `There is no ${path}; docs/evaluation.md says what the data folder holds.`);
}

export function readRecords<Row>(path: string): Row[] {
  return readData(path)
    .split('\n')
    .flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}
