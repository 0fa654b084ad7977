import type { Hono, MiddlewareHandler } from 'hono';
import { type GuardOptions, guardSchema } from '../../../domain/chat.ts';
import { parseInput } from '../../../domain/errors.ts';
import type { AppEnv } from '../app-env.ts';
import { requireJson } from '../read-body.ts';
import { createProxy } from './create-proxy.ts';

export type ProxyOptions = GuardOptions & {
  /** The base URL of an OpenAI-compatible server, such as https://api.openai.com/v1. */
  upstream: string;
};

export function addProxy(app: Hono<AppEnv>, options: ProxyOptions, limitBody: MiddlewareHandler) {
  const { upstream, ...guard } = options;
  const proxy = createProxy(upstream, parseInput(guardSchema, guard, 'proxy options'));
  app.post('/v1/chat/completions', requireJson, limitBody, proxy.chatCompletions);
  app.post('/v1/responses', requireJson, limitBody, proxy.responses);
  app.get('/v1/models', proxy.models);
  app.get('/v1/models/:model{.+}', proxy.models);
}
