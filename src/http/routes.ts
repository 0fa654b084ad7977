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

/** The tasks whose work can be watched as it happens. */
export const hasEvents = (task: TaskName) => task === 'check' || task === 'repair';

const eventsSchema = z.string().describe('`claim`, `edit` and `progress` events, ending with `report` or `error`.');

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
          ...(hasEvents(task) && { [EVENT_STREAM]: { schema: eventsSchema } }),
        },
      },
      400: json('The body is not JSON, or not a valid request.', errorSchema),
      413: json('The body, the answer or the sources are too large.', errorSchema),
      415: json('The Content-Type is not application/json.', errorSchema),
    },
  } satisfies RouteConfig;
}
