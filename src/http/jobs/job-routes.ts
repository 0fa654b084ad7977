import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { JOB_LIMITS, jobIdSchema, jobOptionsSchema, jobSchema } from '../../../domain/jobs.ts';
import { strictObject } from '../../../domain/strict-object.ts';
import { TASKS } from '../../../domain/tasks.ts';
import { errorSchema } from '../errors.ts';
import { json } from '../routes.ts';

export const LINES = 'application/x-ndjson';
export const MOST_RESULTS = 1000;
export const JOB_EXAMPLE = { task: 'check', requests: [{ id: 'a', ...TASKS.check.example }] };

const count = (least: number, most: number) =>
  z.preprocess((text) => (/^\d+$/.test(String(text)) ? Number(text) : text), z.int().min(least).max(most));

export const submitBodySchema = strictObject({
  ...jobOptionsSchema.shape,
  requests: z
    .array(z.unknown(), 'expected a list of requests')
    .describe("Each is the task's request with an optional `id`. One that is not gets an error in place of a result.")
    .meta({ minItems: 1, maxItems: JOB_LIMITS.requests }),
});

export const idempotencyKeySchema = z.string().min(1).max(255).optional();

export const listQuerySchema = strictObject({
  limit: count(1, 200).default(50),
  before: jobIdSchema.optional().describe('The `next` of the page before.'),
});

export const resultsQuerySchema = strictObject({
  from: count(0, JOB_LIMITS.requests).default(0).describe('How many to skip: the `next` of the page before.'),
  limit: count(1, MOST_RESULTS).default(100).describe('Of a page. A stream has no limit.'),
});

const id = z
  .union([z.string(), z.number(), z.boolean(), z.array(z.unknown()), z.looseObject({})])
  .describe("The request's `id`, else its line number or its place in the list, from 1.");
const outcomeSchema = z
  .union([
    z.object({ id, result: z.union(Object.values(TASKS).map(({ result }) => result)) }),
    z.object({ id, error: z.object({ code: z.string(), message: z.string() }) }),
  ])
  .meta({ id: 'JobOutcome' });

const JOB = '/v1/jobs/{id}';
const params = z.object({ id: jobIdSchema });
const INVALID = { 400: json('A parameter is unknown or invalid.', errorSchema) };
const STORE = { 503: json('The store cannot be reached, or the server is too busy.', errorSchema) };
const FOUND = { 404: json('You have no such job, or it has expired.', errorSchema), ...STORE };

export const JOB_ROUTES = [
  {
    method: 'post',
    path: '/v1/jobs',
    operationId: 'submitJob',
    summary: 'Submit a batch of requests, to be worked on in the background.',
    request: {
      query: jobOptionsSchema,
      headers: z.object({
        'Idempotency-Key': idempotencyKeySchema.describe('Sent again with the same job, it gives the first one.'),
      }),
      body: {
        required: true,
        description: 'The options may stand in the query instead, as they must with JSON Lines.',
        content: {
          'application/json': { schema: submitBodySchema, example: JOB_EXAMPLE },
          [LINES]: { schema: z.string().min(1).describe('One request per line.') },
        },
      },
    },
    responses: {
      200: json('The job that this Idempotency-Key made earlier.', jobSchema),
      202: json('The job is stored. `Location` is its address.', jobSchema),
      400: json('The body is not JSON or holds no request, or an option is invalid.', errorSchema),
      409: json('The Idempotency-Key belongs to a job that differs.', errorSchema),
      413: json('The job is too large.', errorSchema),
      415: json('The Content-Type is neither JSON nor JSON Lines.', errorSchema),
      429: json('Too much of yours is waiting. `Retry-After` gives the seconds to wait.', errorSchema),
      ...STORE,
    },
  },
  {
    method: 'get',
    path: '/v1/jobs',
    operationId: 'listJobs',
    summary: 'List your jobs, newest first.',
    request: { query: listQuerySchema },
    responses: {
      200: json('A page.', z.object({ jobs: z.array(jobSchema), next: jobIdSchema.nullable() })),
      ...INVALID,
      ...STORE,
    },
  },
  {
    method: 'get',
    path: JOB,
    operationId: 'getJob',
    summary: "Give a job's status and progress.",
    request: { params },
    responses: { 200: json('The job.', jobSchema), ...FOUND },
  },
  {
    method: 'get',
    path: `${JOB}/results`,
    operationId: 'getJobResults',
    summary: "Give a job's results in order, also while it runs.",
    request: { params, query: resultsQuerySchema },
    responses: {
      200: {
        description: 'A page that stops at the first request without a result; or, as JSON Lines, all as they come.',
        content: {
          'application/json': {
            schema: z.object({
              results: z.array(outcomeSchema),
              next: z.int().nullable().describe("The `from` of the next page; null after the job's last result."),
            }),
          },
          [LINES]: { schema: z.string().describe('A JobOutcome per line. If it is cut short, an Error ends it.') },
        },
      },
      ...INVALID,
      ...FOUND,
    },
  },
  {
    method: 'post',
    path: `${JOB}/cancel`,
    operationId: 'cancelJob',
    summary: 'Stop a job, and keep the results that it has.',
    request: { params },
    responses: { 200: json('The job. One that had ended is as it was.', jobSchema), ...FOUND },
  },
  {
    method: 'delete',
    path: JOB,
    operationId: 'deleteJob',
    summary: 'Stop a job, and delete its requests and results.',
    request: { params },
    responses: { 204: { description: 'It is gone.' }, ...FOUND },
  },
] satisfies RouteConfig[];
