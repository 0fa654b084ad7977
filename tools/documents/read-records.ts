import { z } from 'zod';
import { messageOf, parseInput } from '../../domain/errors.ts';
import { sourceSchema } from '../../domain/request.ts';
import { NOT_TEXT } from './decode.ts';
import type { Entry, Gap } from './entry.ts';
import { parseJson } from './parse-json.ts';
import { readJsonRecords } from './read-json-records.ts';

const name = z.union([z.string(), z.number()], 'expected a string').transform(String);
const recordSchema = z.object({
  ...sourceSchema.shape,
  text: z.string("expected the document's text, as a string"),
  id: name.optional(),
  title: name.optional(),
  aliases: z.array(name, 'expected a list of names').optional(),
});

export async function* readJsonLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  const readRecord = createRecordReader();
  for await (const parsed of parseLines(chunks, '{"title": "…", "text": "…"}')) {
    yield* 'value' in parsed ? readRecord(parsed.value, `:${parsed.line}`, parsed.line) : [parsed];
  }
}

/** Each line's value, or why it has none. */
export async function* parseLines(
  chunks: AsyncIterable<Buffer>,
  example: string,
): AsyncGenerator<{ line: number; value: unknown } | Gap> {
  for await (const { number: line, text } of readJsonRecords(chunks)) {
    try {
      yield text === null ? { kind: 'failed', line, reason: NOT_TEXT } : { line, value: parseJson(text) };
    } catch (error) {
      yield { kind: 'failed', line, reason: `${messageOf(error)} Write one object per line, like ${example}.` };
    }
  }
}

/** Whether things with these fields are documents, and not rows of data that happen to have a text. */
export function areRecordFields(fields: string[]): boolean {
  return fields.includes('text') && (fields.includes('title') || fields.includes('private') || fields.every(isField));
}

/** Reads the records of one file, and says once that they have fields that are left out. */
export function createRecordReader() {
  let noted = false;
  return function* (record: unknown, place: string, line?: number): Generator<Entry> {
    const entry = toEntry(record, place, line);
    const others =
      entry.kind === 'document' && !noted ? Object.keys(record as object).filter((key) => !isField(key)) : [];
    noted ||= others.length > 0;
    if (others.length)
      yield { kind: 'skipped', reason: `Fields that are not read: ${others.slice(0, 10).join(', ')}.` };
    yield entry;
  };
}

function isField(key: string): boolean {
  return Object.hasOwn(recordSchema.shape, key);
}

function toEntry(record: unknown, place: string, line?: number): Entry {
  // Exports write null or "" for a field that has no value.
  const fields = Object.entries(record ?? {}).filter(
    ([key, value]) => value !== null && (value !== '' || key === 'text'),
  );
  try {
    const document = parseInput(recordSchema, Object.fromEntries(fields), line ? 'record' : `record ${place}`);
    if (document.text.trim()) return { kind: 'document', place, ...document };
    return { kind: 'skipped', ...(line && { line }), reason: 'A record with no text.' };
  } catch (error) {
    return { kind: 'failed', ...(line && { line }), reason: `${messageOf(error)}.` };
  }
}
