import { Readable } from 'node:stream';
import type { Entry } from './entry.ts';
import { areRecordFields, createRecordReader, parseJson, readJsonLines } from './read-records.ts';

/** Records of documents, in a list or one to a line, are read as such. Any other JSON is one document of data. */
export async function* readJson(text: string, title: string): AsyncGenerator<Entry> {
  const value = parseJson(text);
  const items = [value].flat();
  if (isRecord(items[0])) {
    const readRecord = createRecordReader();
    for (const [at, item] of items.entries()) yield* readRecord(item, `#${at + 1}`);
  } else if (value === undefined && isRecord(parseJson(text.trimStart().split('\n', 1)[0] ?? ''))) {
    yield* readJsonLines(Readable.from([Buffer.from(text)]));
  } else {
    yield { kind: 'document', title, text };
  }
}

function isRecord(value: unknown): boolean {
  return typeof value === 'object' && value !== null && areRecordFields(Object.keys(value));
}
