import { Readable } from 'node:stream';
import type { Entry } from './entry.ts';
import { parseJson } from './parse-json.ts';
import { areRecordFields, createRecordReader, readJsonLines } from './read-records.ts';

/** Records of documents, in a list or one to a line, are read as such. Any other JSON is one document of data. */
export async function* readJson(text: string, title: string): AsyncGenerator<Entry> {
  const [, firstOfMany] = /^\s*(\{.*\})[ \t]*[\r\n]\s*\{/.exec(text) ?? [];
  // A mistake is refused: read as plain text, a private record would be quoted.
  const items = text.trim() ? [parseJson(firstOfMany ?? text)].flat() : [];
  if (!isRecord(items[0])) yield { kind: 'document', title, text };
  else if (firstOfMany) yield* readJsonLines(Readable.from([Buffer.from(text)]));
  else {
    const readRecord = createRecordReader();
    for (const [at, item] of items.entries()) yield* readRecord(item, `#${at + 1}`);
  }
}

function isRecord(value: unknown): boolean {
  return typeof value === 'object' && value !== null && areRecordFields(Object.keys(value));
}
