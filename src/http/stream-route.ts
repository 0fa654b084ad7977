import type { RouteConfig } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { z } from 'zod';
import { FactmendError, parseInput } from '../../domain/errors.ts';
import { requestSchema } from '../../domain/request.ts';
import { deadlineSchema } from '../../domain/stream.ts';
import { readTextLines } from '../../tools/documents/read-lines.ts';
import { objectOf } from '../chat/content.ts';
import type { CheckerEnv } from './app-env.ts';
import { refuse } from './errors.ts';
import { parseBody } from './read-body.ts';
import { eventSchema, JSON_FAILURES } from './routes.ts';
import { EVENT_STREAM, sendEvents } from './send-events.ts';

const LINES = 'application/x-ndjson';
const SHAPE = 'Send the request as the first line, then each chunk of the answer as a JSON string on a line of its own';
const EXAMPLE = '{"sources": ["It opened in 1932."]}\n"It opened "\n"in 1923."\n';

export const STREAM_ROUTE = {
  method: 'post',
  path: '/v1/stream',
  operationId: 'stream',
  summary: 'Mend an answer while it is being sent, and release it sentence by sentence.',
  request: {
    body: { required: true, description: `${SHAPE}.`, content: { [LINES]: { schema: z.string(), example: EXAMPLE } } },
  },
  responses: {
    200: {
      description: '`claim`, `edit` and `text` events, then `report`.',
      content: { [EVENT_STREAM]: { schema: eventSchema } },
    },
    ...JSON_FAILURES,
  },
} satisfies RouteConfig;

export const streamRoute = (maxBodyBytes: number) => async (context: Context<CheckerEnv>) => {
  const { factmend } = context.var;
  const { body } = context.req.raw;
  if (!body || !context.req.header('content-type')?.startsWith(LINES))
    return refuse(context, 'unsupported-media-type', `${SHAPE}, with the header "Content-Type: ${LINES}".`);
  const lines = readLines(body, maxBodyBytes);
  const { deadlineMs, onDeadline, ...fields } = objectOf((await lines.next()).value);
  const deadline = parseInput(deadlineSchema, { deadlineMs, onDeadline }, 'request');
  const request = parseInput(requestSchema, { text: '', ...fields }, 'request');
  async function* text() {
    yield request.text;
    yield* lines as AsyncGenerator<string>;
  }
  return sendEvents(context, (signal) => factmend.stream({ ...request, text: text() }, { ...deadline, signal }));
};

export async function* readLines(body: ReadableStream<Uint8Array>, maxBytes: number): AsyncGenerator<unknown> {
  async function* chunks() {
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new FactmendError('too-large', `The body is over ${maxBytes} bytes.`);
      yield Buffer.from(chunk);
    }
  }
  for await (const { text } of readTextLines(chunks(), maxBytes)) yield parseBody(text ?? '', `${SHAPE}.`);
}
