import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { repairSchema, reportSchema } from '../../domain/report.ts';
import { requestSchema } from '../../domain/request.ts';
import { errorSchema } from './errors.ts';

export const EXAMPLE_REQUEST = {
  text: 'The Harbour Bridge opened in 1923.',
  sources: ['The Harbour Bridge opened in 1932.'],
};

const { shape } = requestSchema;

// The OpenAPI generator takes an exactly optional field for a required one, and garbles a pattern's flags.
const bodySchema = z
  .strictObject({
    ...shape,
    sources: shape.sources.optional(),
    language: z.string().optional().meta({ description: shape.language.description }),
  })
  .meta({ id: 'Request' });

const json = (description: string, schema: z.ZodType) => ({ description, content: { 'application/json': { schema } } });

function taskRoute(task: string, summary: string, report: z.ZodType) {
  return {
    method: 'post',
    path: `/v1/${task}`,
    operationId: task,
    summary,
    request: {
      body: { required: true, content: { 'application/json': { schema: bodySchema, example: EXAMPLE_REQUEST } } },
    },
    responses: {
      200: json('The report, whatever its verdict. A failed model or source gives `unchecked` claims.', report),
      400: json('The body is not JSON, or not a valid request.', errorSchema),
      403: json('The call came from a page of another origin, or under an unknown host name.', errorSchema),
      413: json('The body, the answer or the sources are too large.', errorSchema),
      415: json('The Content-Type is not application/json.', errorSchema),
    },
  } satisfies RouteConfig;
}

export const ROUTES = {
  check: taskRoute('check', 'Check an answer claim by claim.', reportSchema),
  repair: taskRoute(
    'repair',
    'Check an answer and mend what is wrong.',
    reportSchema.extend({ repair: repairSchema }).meta({ id: 'RepairReport' }),
  ),
  health: {
    method: 'get',
    path: '/health',
    operationId: 'health',
    summary: 'Answers 200 when the server is ready.',
    responses: {
      200: json('Ready.', z.object({ status: z.literal('ok'), version: z.string(), fingerprint: z.string() })),
    },
  },
} satisfies Record<string, RouteConfig>;
