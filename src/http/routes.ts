import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { requestSchema } from '../../domain/request.ts';
import { TASKS, type TaskName, type TaskShape } from '../../domain/tasks.ts';
import { errorSchema } from './errors.ts';
import { EVENT_STREAM } from './send-events.ts';

const { shape } = requestSchema;

// The OpenAPI generator takes an exactly optional field for a required one.
const bodySchema = z
  .strictObject({
    ...shape,
    sources: shape.sources.optional(),
  })
  .meta({ id: 'Request' });

export const json = (description: string, schema: z.ZodType) => ({
  description,
  content: { 'application/json': { schema } },
});

export const JSON_FAILURES = {
  400: json('The body is not JSON, or not a valid request.', errorSchema),
  413: json('The body, the answer or the sources are too large.', errorSchema),
  415: json('The Content-Type is not the one that this route takes.', errorSchema),
};

/** The tasks whose work can be watched as it happens. */
export const hasEvents = (task: TaskName) => task === 'check' || task === 'repair';

/** Of each event of a stream. */
export const eventSchema = z
  .object({
    event: z
      .enum(['claim', 'edit', 'progress', 'text', 'report', 'error'])
      .describe('The last is `report` or `error`.'),
    data: z.string().describe('A JSON object, whose `type` is the same.'),
  })
  .meta({ id: 'ServerSentEvent' });

export function taskRoute(task: TaskName) {
  const { summary, request, result, example }: TaskShape = TASKS[task];
  const schema = request === requestSchema ? bodySchema : request;
  return {
    method: 'post',
    path: `/v1/${task}`,
    operationId: task,
    summary,
    request: { body: { required: true, content: { 'application/json': { schema, example } } } },
    responses: {
      200: {
        description: 'The result, whatever it finds. A failed model or source gives `unchecked` claims.',
        content: {
          'application/json': { schema: result },
          ...(hasEvents(task) && { [EVENT_STREAM]: { schema: eventSchema } }),
        },
      },
      ...JSON_FAILURES,
      ...(task === 'match' && { 409: json('There are no fact-checks to search.', errorSchema) }),
    },
  } satisfies RouteConfig;
}
