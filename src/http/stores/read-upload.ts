import type { Context } from 'hono';
import { z } from 'zod';
import type { Content } from '../../../domain/content.ts';
import { FactmendError, parseInput } from '../../../domain/errors.ts';
import { idOf } from './store-route.ts';

const FORMATS = new Map([
  ['application/json', 'json'],
  ['application/ld+json', 'json'],
  ['application/x-ndjson', 'jsonl'],
  ['application/pdf', 'pdf'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
  ['text/csv', 'csv'],
  ['text/tab-separated-values', 'tsv'],
  ['text/html', 'html'],
  ['text/markdown', 'md'],
  ['text/turtle', 'ttl'],
]);

/** Clients label these by what they hold: JSON Lines as JSON, a packed table as a table. */
const SAYS_MORE = /\.(?:jsonl|ndjson|tsv|gz|bz2)$/i;

export const UPLOAD_BODY = {
  required: true,
  description:
    "The file's bytes. The Content-Type gives the format when it names one, and else the id's extension does.",
  content: { 'application/octet-stream': { schema: z.string().meta({ format: 'binary' }) } },
};

/** The body, under the id in the address. Neither ever becomes a file. */
export async function readUpload(context: Context): Promise<Content> {
  const name = idOf(context);
  const type = context.req.header('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';
  if (type.startsWith('multipart/'))
    throw new FactmendError('invalid-input', 'Send the file itself as the body, as `curl -T FILE` does, and no form.');
  const bytes = new Uint8Array(await context.req.arrayBuffer());
  if (!bytes.length) throw new FactmendError('invalid-input', 'The body is empty. To remove something, use DELETE.');
  const plain = type === 'text/plain' && !/\.[a-z]+$/i.test(name) ? 'txt' : undefined;
  return { name, bytes, format: SAYS_MORE.test(name) ? undefined : (FORMATS.get(type) ?? plain) };
}

export const toContent = (record: { id: string }): Content => ({
  name: record.id,
  bytes: new TextEncoder().encode(JSON.stringify(record)),
  format: 'jsonl',
});

/** The values of the `typed` names are numbers or booleans. An unknown name is refused. */
export function readQuery<Schema extends z.ZodType>(context: Context, schema: Schema, typed: string[] = []) {
  const read = (text: string) => (/^(?:true|false)$/.test(text) ? text === 'true' : Number(text.trim() || Number.NaN));
  const fields = Object.entries(context.req.queries()).map(([name, all]) => {
    const text = all.join(',');
    return [name, typed.includes(name) ? read(text) : text];
  });
  return parseInput(schema, Object.fromEntries(fields), 'query');
}
