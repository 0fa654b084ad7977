import { z } from 'zod';
import { messageOf, parseInput } from '../../domain/errors.ts';
import { sourceSchema } from '../../domain/request.ts';
import { NOT_TEXT } from './decode.ts';
import type { Entry } from './entry.ts';
import { readTextLines } from './read-lines.ts';

const SHAPE = 'Write one object per line, like {"title": "…", "text": "…"}.';

const name = z.union([z.string(), z.number()], 'expected a string').transform(String);
const recordSchema = z.object({
  ...sourceSchema.shape,
  id: name.optional(),
  title: name.optional(),
  aliases: z.array(name).optional(),
});

export async function* readJsonLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  for await (const { number: line, text } of readTextLines(chunks)) {
    try {
      yield text === null ? { kind: 'failed', line, reason: NOT_TEXT } : toDocument(JSON.parse(text), `:${line}`);
    } catch (error) {
      const reason = error instanceof SyntaxError ? `Not JSON. ${SHAPE}` : `${messageOf(error)}.`;
      yield { kind: 'failed', line, reason };
    }
  }
}

/** Exports write null for a field that has no value. */
function toDocument(record: unknown, place: string): Entry {
  const fields = Object.entries(record ?? {}).filter(([, value]) => value !== null);
  return { kind: 'document', place, ...parseInput(recordSchema, Object.fromEntries(fields), 'record') };
}
