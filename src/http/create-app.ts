import { OpenAPIHono } from '@hono/zod-openapi';
import type { Handler, Hono, MiddlewareHandler } from 'hono';
import { MAX_REQUEST_BYTES } from '../../domain/request.ts';
import { TASK_NAMES, TASKS } from '../../domain/tasks.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { Factmend } from '../factmend.ts';
import type { Jobs } from '../jobs/open-jobs.ts';
import { runTask } from '../run-task.ts';
import { createPathHider } from '../tenants/hide-paths.ts';
import { answerRoutes } from './answer-routes.ts';
import type { AppEnv } from './app-env.ts';
import { describeAccess } from './describe-access.ts';
import { handleError, refuse } from './errors.ts';
import { GROUNDEDNESS_ROUTE } from './groundedness.ts';
import { type AccessOptions, identifyCaller } from './identify-caller.ts';
import { admitWorkers, inferenceRoutes } from './inference-routes.ts';
import { JOB_ROUTES } from './jobs/job-routes.ts';
import { serveJobs } from './jobs/serve-jobs.ts';
import { pageRoutes } from './page.ts';
import { PROBE_ROUTES, probes } from './probes.ts';
import { addProxy, type ProxyOptions } from './proxy/add-proxy.ts';
import { limitBodyTo, readBody, requireJson } from './read-body.ts';
import { hasEvents, taskRoute } from './routes.ts';
import { sameOrigin } from './same-origin.ts';
import { serveMcp } from './serve-mcp.ts';
import { addStoreRoutes } from './stores/add-store-routes.ts';
import { STREAM_ROUTE } from './stream-route.ts';

export interface AppOptions extends AccessOptions {
  /** The host names to answer to, beside localhost and IP addresses: `a.example`, `*.a.example`, or `*` for all. */
  allowedHosts?: string[] | undefined;
  /** Default: 64 MiB, which holds the largest valid request even with every character escaped. */
  maxBodyBytes?: number | undefined;
  /** Adds the OpenAI-compatible routes. */
  proxy?: ProxyOptions | undefined;
  /** Adds `/v1/jobs`. */
  jobs?: Jobs | undefined;
  /** Until it is true, `/health` answers 503. Default: always true. */
  isReady?: (() => boolean) | undefined;
  /** Sees every request first, to log it. */
  observe?: MiddlewareHandler | undefined;
  /** Sees a request once its caller is known, to queue or refuse it. */
  admit?: MiddlewareHandler | undefined;
  /** Answers `GET /metrics`. */
  metrics?: Handler | undefined;
}

/** The HTTP API over a library that the caller owns and closes. */
export function createApp(factmend: Factmend, options: AppOptions = {}): Hono<AppEnv> {
  const { allowedHosts, proxy, maxBodyBytes = MAX_REQUEST_BYTES, isReady = () => true, apiKeys, rateLimit } = options;
  const { description, version } = manifest;
  const app = new OpenAPIHono<AppEnv>();
  const limitBody = limitBodyTo(maxBodyBytes);
  if (options.observe) app.use(options.observe);
  app.use(sameOrigin(allowedHosts, Boolean(apiKeys?.length)));
  app.use(admitWorkers(Boolean(apiKeys?.length)));
  app.use(identifyCaller(factmend, { apiKeys, rateLimit }));
  if (options.admit) app.use(options.admit);

  app.route('/', answerRoutes(maxBodyBytes));
  for (const task of TASK_NAMES.filter((name) => !hasEvents(name))) {
    app.post(taskRoute(task).path, requireJson, limitBody, async (context) => {
      const request = await readBody(context, TASKS[task].example);
      return context.json(await runTask(context.var.factmend, task, request, { signal: context.req.raw.signal }));
    });
  }
  app.all('/mcp', limitBody, serveMcp(maxBodyBytes));
  if (apiKeys?.length) app.route('/', inferenceRoutes());
  if (options.jobs) app.route('/', serveJobs(createPathHider(factmend.settings).inMethods(options.jobs), limitBody));
  if (proxy) addProxy(app, proxy, limitBody);
  app.route('/', probes(factmend.fingerprint, isReady));
  if (options.metrics) app.get('/metrics', options.metrics);
  app.route('/', pageRoutes(isReady));

  const kept = [...addStoreRoutes(app, limitBody), ...(options.jobs ? JOB_ROUTES : [])];
  const routes = [...TASK_NAMES.map(taskRoute), STREAM_ROUTE, GROUNDEDNESS_ROUTE, ...kept, ...PROBE_ROUTES];
  const withAccess = describeAccess(app.openAPIRegistry, Boolean(apiKeys?.length));
  for (const route of routes) app.openAPIRegistry.registerPath(withAccess(route));
  app.doc31('/openapi.json', { openapi: '3.1.0', info: { title: 'factmend', version, description } });
  app.get('/', (context) =>
    context.json({
      name: 'factmend',
      version,
      routes: Object.fromEntries(
        routes.map(({ method, path, summary }) => [`${method.toUpperCase()} ${path}`, summary]),
      ),
      openapi: '/openapi.json',
      mcp: '/mcp',
      page: 'Open this address in a browser to review a draft.',
      example: { post: taskRoute('repair').path, contentType: 'application/json', body: TASKS.repair.example },
    }),
  );

  app.notFound((context) => {
    const { path } = context.req;
    const takes = (method: string) => app.router.match(method, path)[0].some(([[, route]]) => route.method === method);
    const method = ['GET', 'POST', 'PUT', 'DELETE'].filter(takes).join(', ');
    if (!method) return refuse(context, 'not-found', `There is no such route. ${adviceFor(path, Boolean(proxy))}`);
    context.header('Allow', method);
    return refuse(context, 'method-not-allowed', `${path} takes ${method}.`);
  });
  return app.onError(handleError);
}

function adviceFor(path: string, hasProxy: boolean): string {
  if (hasProxy) {
    return "GET / lists the server's own. For the proxy, end baseURL in /v1; it takes chat completions, responses and models, so send other calls straight to the upstream.";
  }
  const isChat = /\/(?:chat\/completions|responses)$/.test(path);
  return isChat ? 'Start the server with --upstream URL to add the proxy.' : 'GET / lists them.';
}
