import type { Context } from 'hono';
import { z } from 'zod';
import { type ErrorCode, FactmendError, locate } from '../../domain/errors.ts';

const STATUSES = {
  'invalid-input': 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'no-evidence': 409,
  conflict: 409,
  'too-large': 413,
  'unsupported-media-type': 415,
  'rate-limited': 429,
  'backlog-full': 429,
  internal: 500,
  'upstream-failed': 502,
  'model-unavailable': 503,
  'source-unavailable': 503,
  busy: 503,
  deadline: 504,
  unchecked: 503,
} as const satisfies Record<ErrorCode | (string & {}), number>;

type HttpErrorCode = keyof typeof STATUSES;

export const errorSchema = z
  .object({
    error: z.object({
      code: z.enum(Object.keys(STATUSES)),
      message: z.string().describe('The cause and the fix.'),
    }),
  })
  .meta({ id: 'Error' });

const BUSY_SECONDS = 5;

export function refuse(context: Context, code: HttpErrorCode, message: string): Response {
  context.set('failure', code);
  if (code === 'busy') context.header('Retry-After', String(BUSY_SECONDS));
  return context.json({ error: { code, message } }, STATUSES[code]);
}

/** What a client is told of a failure. An unexpected one is logged. */
export function describeError(error: Error, context: Context): { code: HttpErrorCode; message: string } {
  context.set('failure', error instanceof FactmendError ? error.code : 'internal');
  if (error instanceof FactmendError) return { code: error.code, message: error.message };
  const line = { level: 'error', event: 'unexpected', id: context.var.requestId, ...locate(error) };
  if (!context.req.raw.signal.aborted) console.error(JSON.stringify({ time: new Date().toISOString(), ...line }));
  return { code: 'internal', message: "Unexpected failure; the server's log says where." };
}

export function handleError(error: Error, context: Context): Response {
  const { code, message } = describeError(error, context);
  return refuse(context, code, message);
}
