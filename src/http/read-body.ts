import type { Context, MiddlewareHandler } from 'hono';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { refuse } from './errors.ts';

/** A form on another site cannot send this type, and its scripts must ask first. */
export const requireJson: MiddlewareHandler = async (context, next) =>
  /^application\/json *(;|$)/i.test(context.req.header('content-type') ?? '')
    ? next()
    : refuse(context, 'unsupported-media-type', 'Send JSON, with the header "Content-Type: application/json".');

/** The library validates it, so that every interface words a mistake alike. */
export async function readBody(context: Context, example: object): Promise<unknown> {
  const bytes = await context.req.arrayBuffer();
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    const fix = `Send an object like ${JSON.stringify(example)}`;
    throw new FactmendError('invalid-input', `The body is not UTF-8 JSON (${messageOf(error)}). ${fix}`);
  }
}
