import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { streamSSE } from 'hono/streaming';
import { FactmendError } from '../../domain/errors.ts';
import { describeError } from './errors.ts';

export const EVENT_STREAM = 'text/event-stream';

/** Proxies drop a connection that is silent for a minute, and a download or a rate limit can take longer. */
const HEARTBEAT_MS = 15_000;

export function wantsEvents(context: Context): boolean {
  const json = 'application/json';
  return accepts(context, { header: 'Accept', supports: [json, EVENT_STREAM], default: json }) === EVENT_STREAM;
}

/**
 * Sends each event as JSON, named after its type. The status is out before the work starts, so a failure is a last
 * event, `error`. The signal fires when the client leaves.
 */
export function sendEvents(
  context: Context,
  start: (signal: AbortSignal) => AsyncIterable<{ type: string }>,
): Response {
  const { signal } = context.req.raw;
  const left = new AbortController();
  // Before the stream opens, so that a full queue has its usual status.
  const events = start(left.signal);
  context.header('X-Accel-Buffering', 'no');
  return streamSSE(context, async (stream) => {
    const send = <Event extends { type: string }>(event: Event) =>
      stream.writeSSE({ event: event.type, data: JSON.stringify(event) });
    stream.onAbort(() => left.abort());
    // A deadline or a shutdown fires the signal too, and the client is told of those.
    const stop = () => (signal.reason instanceof FactmendError ? left.abort(signal.reason) : stream.abort());
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    const heartbeat = setInterval(() => stream.write(':\n\n'), HEARTBEAT_MS);
    try {
      for await (const event of events) await send(event);
    } catch (error) {
      if (!stream.aborted) await send({ type: 'error', error: describeError(error as Error, context) });
    } finally {
      clearInterval(heartbeat);
    }
  });
}
