import type { Hono, MiddlewareHandler } from 'hono';
import { type GuardOptions, guardSchema } from '../../../domain/chat.ts';
import { parseInput } from '../../../domain/errors.ts';
import type { AppEnv } from '../app-env.ts';
import { requireJson } from '../read-body.ts';
import { createProxy } from './create-proxy.ts';
import { openUpstream } from './upstream.ts';

export type ProxyOptions = GuardOptions & {
  /** The base URL of an OpenAI-compatible server, such as https://api.openai.com/v1. */
  upstream: string;
  /** Sent to the upstream as the bearer token, in place of the caller's. */
  upstreamKey?: string | undefined;
};

export function addProxy(app: Hono<AppEnv>, options: ProxyOptions, limitBody: MiddlewareHandler) {
  const { upstream, upstreamKey, ...guard } = options;
  const proxy = createProxy(openUpstream(upstream, upstreamKey), parseInput(guardSchema, guard, 'proxy options'));
  app.post('/v1/chat/completions', requireJson, limitBody, proxy.chatCompletions);
  app.post('/v1/responses', requireJson, limitBody, proxy.responses);
  app.get('/v1/models', proxy.models);
  app.get('/v1/models/:model{.+}', proxy.models);
}
