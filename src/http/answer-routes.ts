import { Hono } from 'hono';
import { parseInput } from '../../domain/errors.ts';
import { requestSchema } from '../../domain/request.ts';
import { TASKS } from '../../domain/tasks.ts';
import type { CheckerEnv } from './app-env.ts';
import { detectGroundedness, GROUNDEDNESS_EXAMPLE } from './groundedness.ts';
import { limitBodyTo, readBody, requireJson } from './read-body.ts';
import { sendEvents, wantsEvents } from './send-events.ts';
import { STREAM_ROUTE, streamRoute } from './stream-route.ts';

/** The routes that need only the agents. The server and the Worker both serve them. */
export function answerRoutes(maxBodyBytes: number): Hono<CheckerEnv> {
  const app = new Hono<CheckerEnv>();
  const limitBody = limitBodyTo(maxBodyBytes);

  for (const task of ['check', 'repair'] as const) {
    app.post(`/v1/${task}`, requireJson, limitBody, async (context) => {
      const { factmend } = context.var;
      // Before any stream opens, so that a mistake has its usual status.
      const request = parseInput(requestSchema, await readBody(context, TASKS[task].example), 'request');
      if (wantsEvents(context)) return sendEvents(context, (signal) => factmend.events(task, request, { signal }));
      return context.json(await factmend[task](request, { signal: context.req.raw.signal }));
    });
  }
  // Hono would read the colon of the plain path as the start of a parameter.
  app.post('/contentsafety/:operation{text:detectGroundedness}', requireJson, limitBody, async (context) => {
    const body = await readBody(context, GROUNDEDNESS_EXAMPLE);
    return context.json(await detectGroundedness(context.var.factmend, body, { signal: context.req.raw.signal }));
  });
  return app.post(STREAM_ROUTE.path, streamRoute(maxBodyBytes));
}
