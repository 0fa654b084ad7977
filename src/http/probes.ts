import type { RouteConfig } from '@hono/zod-openapi';
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { errorSchema, refuse } from './errors.ts';
import { json } from './routes.ts';

const OK = z.object({ status: z.literal('ok'), version: z.string(), fingerprint: z.string() });
const READINESS = { 200: json('Ready.', OK), 503: json('The server is starting or stopping.', errorSchema) };

const probe = (name: string, summary: string, responses: RouteConfig['responses']) =>
  ({ method: 'get', path: `/${name}`, operationId: name, summary, responses }) satisfies RouteConfig;

export const PROBE_ROUTES = [
  probe('health', 'Answers 200 when the server is ready.', READINESS),
  probe('ready', 'The same, for a readiness probe.', READINESS),
  probe('live', 'Answers 200 while the server runs, ready or not.', {
    200: json('Running.', OK),
    503: json('The server has hung, and should be restarted.', errorSchema),
  }),
];

export function probes(fingerprint: string, isReady: () => boolean): Hono {
  const ok = (context: Context) => context.json({ status: 'ok', version: manifest.version, fingerprint });
  const notReady = 'The server is still preparing its model, or is stopping. Ask again soon.';
  return new Hono()
    .on('GET', ['/health', '/ready'], (context) =>
      isReady() ? ok(context) : refuse(context, 'model-unavailable', notReady),
    )
    .get('/live', ok);
}
