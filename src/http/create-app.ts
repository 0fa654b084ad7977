import { OpenAPIHono } from '@hono/zod-openapi';
import type { Context, Hono, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { Request } from '../../domain/request.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { Factmend } from '../create-factmend.ts';
import { handleError, refuse } from './errors.ts';
import { EXAMPLE_REQUEST, ROUTES } from './routes.ts';
import { sameOrigin } from './same-origin.ts';

export interface AppOptions {
  /** When given, the only host names that are answered, beside localhost and IP addresses. */
  allowedHosts?: string[] | undefined;
  /** Default: 64 MiB, which holds the largest valid request even with every character escaped. */
  maxBodyBytes?: number | undefined;
}

/** The HTTP API over a library that the caller owns and closes. */
export function createApp(
  factmend: Factmend,
  { allowedHosts, maxBodyBytes = 64 * 2 ** 20 }: AppOptions = {},
): Hono<object> {
  const { description, version } = manifest;
  const app = new OpenAPIHono<object>();
  const limitBody = bodyLimit({
    maxSize: maxBodyBytes,
    onError: (context) => refuse(context, 'too-large', `The body is over ${maxBodyBytes} bytes. Send fewer sources.`),
  });
  app.use(sameOrigin(allowedHosts));

  for (const task of ['check', 'repair'] as const) {
    app.post(ROUTES[task].path, requireJson, limitBody, async (context) =>
      context.json(await factmend[task](await readBody(context), { signal: context.req.raw.signal })),
    );
  }
  app.get(ROUTES.health.path, (context) => context.json({ status: 'ok', version, fingerprint: factmend.fingerprint }));

  const routes = Object.values(ROUTES);
  for (const route of routes) app.openAPIRegistry.registerPath(route);
  app.doc31('/openapi.json', { openapi: '3.1.0', info: { title: 'factmend', version, description } });
  app.get('/', (context) =>
    context.json({
      name: 'factmend',
      version,
      routes: Object.fromEntries(
        routes.map(({ method, path, summary }) => [`${method.toUpperCase()} ${path}`, summary]),
      ),
      openapi: '/openapi.json',
      example: { post: ROUTES.repair.path, contentType: 'application/json', body: EXAMPLE_REQUEST },
    }),
  );

  app.notFound((context) => {
    const { path } = context.req;
    const method = app.routes.find((route) => route.path === path && route.method !== 'ALL')?.method;
    if (!method) return refuse(context, 'not-found', 'There is no such route. GET / lists them.');
    context.header('Allow', method);
    return refuse(context, 'method-not-allowed', `${path} takes ${method}.`);
  });
  return app.onError(handleError);
}

/** A form on another site cannot send this type, and its scripts must ask first. */
const requireJson: MiddlewareHandler = async (context, next) =>
  /^application\/json *(;|$)/i.test(context.req.header('content-type') ?? '')
    ? next()
    : refuse(context, 'unsupported-media-type', 'Send JSON, with the header "Content-Type: application/json".');

/** The library validates it, so that every interface words a mistake alike. */
async function readBody(context: Context): Promise<Request> {
  const bytes = await context.req.arrayBuffer();
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    const fix = `Send an object like ${JSON.stringify(EXAMPLE_REQUEST)}`;
    throw new FactmendError('invalid-input', `The body is not UTF-8 JSON (${messageOf(error)}). ${fix}`);
  }
}
