import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { streamSSE } from 'hono/streaming';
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
  context.header('X-Accel-Buffering', 'no');
  return streamSSE(context, async (stream) => {
    const send = <Event extends { type: string }>(event: Event) =>
      stream.writeSSE({ event: event.type, data: JSON.stringify(event) });
    const left = new AbortController();
    stream.onAbort(() => left.abort());
    context.req.raw.signal.addEventListener('abort', () => stream.abort());
    if (context.req.raw.signal.aborted) return;
    const heartbeat = setInterval(() => stream.write(':\n\n'), HEARTBEAT_MS);
    try {
      for await (const event of start(left.signal)) await send(event);
    } catch (error) {
      if (!left.signal.aborted) await send({ type: 'error', error: describeError(error as Error, context) });
    } finally {
      clearInterval(heartbeat);
    }
  });
}
