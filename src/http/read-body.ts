import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { decode } from '../../tools/documents/decode.ts';
import { limitJson } from '../../tools/documents/parse-json.ts';
import { refuse } from './errors.ts';

/** A form on another site cannot send this type, and its scripts must ask first. */
export const requireJson: MiddlewareHandler = async (context, next) =>
  /^application\/json *(;|$)/i.test(context.req.header('content-type') ?? '')
    ? next()
    : refuse(context, 'unsupported-media-type', 'Send JSON, with the header "Content-Type: application/json".');

export const limitBodyTo = (maxSize: number) =>
  bodyLimit({
    maxSize,
    onError: (context) => refuse(context, 'too-large', `The body is over ${maxSize} bytes. Send fewer sources.`),
  });

/** The library validates it, so that every interface words a mistake alike. */
export async function readBody(context: Context, example: object): Promise<unknown> {
  return parseBody(await readBodyText(context), `Send an object like ${JSON.stringify(example)}`);
}

/** A body may be a file as an editor saved it, with a byte-order mark. */
export async function readBodyText(context: Context): Promise<string> {
  const text = decode(new Uint8Array(await context.req.arrayBuffer()));
  if (text !== null) return text;
  throw new FactmendError('invalid-input', 'The body is not UTF-8 JSON. Send it as UTF-8 text, uncompressed.');
}

export function parseBody(text: string, fix: string): unknown {
  limitJson(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FactmendError('invalid-input', `The body is not UTF-8 JSON (${messageOf(error)}). ${fix}`);
  }
}
