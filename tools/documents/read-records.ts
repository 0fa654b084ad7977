import { z } from 'zod';
import { messageOf, parseInput } from '../../domain/errors.ts';
import { sourceSchema } from '../../domain/request.ts';
import { NOT_TEXT } from './decode.ts';
import { type Entry, MAX_TEXT_BYTES, unreadable } from './entry.ts';
import { readTextLines } from './read-lines.ts';

const ONE_PER_LINE = 'Write one object per line, like {"title": "…", "text": "…"}.';

const name = z.union([z.string(), z.number()], 'expected a string').transform(String);
const recordSchema = z.object({
  ...sourceSchema.shape,
  text: z.string("expected the document's text, as a string"),
  id: name.optional(),
  title: name.optional(),
  aliases: z.array(name, 'expected a list of names').optional(),
});

export async function* readJsonLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  for await (const { number: line, text } of readTextLines(withShortLines(chunks))) {
    const record = text === null ? undefined : parseJson(text);
    if (record !== undefined) yield readRecord(record, `:${line}`, line);
    else yield { kind: 'failed', line, reason: text === null ? NOT_TEXT : `Not JSON. ${ONE_PER_LINE}` };
  }
}

/** Undefined when it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether things with these fields are documents, and would lose nothing by being read as such. */
export function areRecordFields(fields: string[]): boolean {
  return fields.includes('text') && fields.every((field) => Object.hasOwn(recordSchema.shape, field));
}

export function readRecord(record: unknown, place: string, line?: number): Entry {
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

async function* withShortLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let length = 0;
  for await (const chunk of chunks) {
    length = chunk.includes('\n') ? 0 : length + chunk.length;
    if (length > MAX_TEXT_BYTES) throw unreadable(`A line is over ${MAX_TEXT_BYTES / 1e6} MB. ${ONE_PER_LINE}`);
    yield chunk;
  }
}
