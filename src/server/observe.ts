import { context as contexts, propagation, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import type { NodeEnv } from './admission.ts';
import type { Log, LogLevel } from './log.ts';
import type { Metrics } from './metrics.ts';

const REQUEST_ID = /^[\w-]{1,64}$/;
/** Machines ask for these every few seconds. */
const POLLED = ['/health', '/ready', '/live', '/metrics', '/page/models'];
/** As nginx logs a client that left. */
const LEFT = 499;

/** Gives each request an id and a span, and at its end a line in the log and a count. */
export function observe(log: Log, metrics: Metrics): MiddlewareHandler<NodeEnv> {
  const tracer = trace.getTracer('factmend');
  return (context, next) => {
    const { incoming, outgoing } = context.env;
    const started = performance.now();
    const given = context.req.header('x-request-id') ?? '';
    const id = REQUEST_ID.test(given) ? given : crypto.randomUUID();
    context.set('requestId', id);
    outgoing.setHeader('X-Request-Id', id);

    // The pattern, since the path itself may hold a user's words.
    const route = matchedRoutes(context).findLast(({ path }) => path !== '/*')?.path ?? 'unmatched';
    const { method } = context.req;
    const parent = propagation.extract(contexts.active(), incoming.headers);
    const attributes = { 'http.request.method': method, 'http.route': route, 'factmend.request.id': id };
    const isPolled = POLLED.includes(route);
    const span = isPolled
      ? undefined
      : tracer.startSpan(`${method} ${route}`, { kind: SpanKind.SERVER, attributes }, parent);

    outgoing.once('close', () => {
      const status = outgoing.writableFinished ? outgoing.statusCode : LEFT;
      const error = status === LEFT ? undefined : context.var.failure;
      const ms = performance.now() - started;
      metrics.requests.inc({ route, status });
      if (status < 300) metrics.seconds.observe({ route }, ms / 1000);
      const traceId = span?.isRecording() ? span.spanContext().traceId : undefined;
      if (status >= 500) span?.setStatus({ code: SpanStatusCode.ERROR });
      span?.setAttributes({ 'http.response.status_code': status, ...(error && { 'error.type': error }) }).end();

      const isTrouble = status >= 500 || (status < 400 && error);
      const level: LogLevel = isTrouble ? 'warn' : isPolled && status < 400 ? 'debug' : 'info';
      const key = context.var.factmend?.settings.tenant;
      log(level, 'request', { id, method, route, status, ms: Math.round(ms), key, error, traceId });
    });
    return contexts.with(span ? trace.setSpan(parent, span) : parent, next);
  };
}
