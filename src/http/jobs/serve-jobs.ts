import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { accepts } from 'hono/accepts';
import { stream } from 'hono/streaming';
import { FactmendError, parseInput } from '../../../domain/errors.ts';
import { JOB_LIMITS, jobIdSchema, jobOptionsSchema, type ResultPage } from '../../../domain/jobs.ts';
import type { Jobs, NewJob } from '../../jobs/open-jobs.ts';
import type { AppEnv } from '../app-env.ts';
import { describeError, refuse } from '../errors.ts';
import { readBody } from '../read-body.ts';
import {
  idempotencyKeySchema,
  JOB_EXAMPLE,
  LINES,
  listQuerySchema,
  MOST_RESULTS,
  resultsQuerySchema,
  submitBodySchema,
} from './job-routes.ts';

const JSON_TYPE = 'application/json';
const LINE_TYPES = [LINES, 'application/jsonl', 'application/x-jsonlines', 'application/jsonlines'];
const RETRY_AFTER_SECONDS = 30;
const FOLLOW_MS = 250;

const NO_JOB = 'There is no such job; it may have expired. GET /v1/jobs lists yours.';

const tenantOf = (context: Context<AppEnv>) => context.var.factmend.settings.tenant;

export function serveJobs(jobs: Jobs, limitBody: MiddlewareHandler): Hono<AppEnv> {
  const streams = new Map<string | undefined, number>();

  /** Another tenant's job is answered exactly as one that never was. */
  async function onJob<Found>(
    context: Context<AppEnv>,
    act: (tenant: string | undefined, id: string) => Promise<Found | undefined | false>,
  ): Promise<Found> {
    const id = jobIdSchema.safeParse(context.req.param('id')).data;
    const found = id && (await act(tenantOf(context), id));
    if (!found) throw new FactmendError('not-found', NO_JOB);
    return found;
  }

  const readPage = (context: Context<AppEnv>, page: { from: number; limit: number }) =>
    onJob(context, (tenant, id) => jobs.results(tenant, id, page));

  /** The status is out, so whatever cuts it short is a last line, which has no `id`. */
  function follow(context: Context<AppEnv>, first: ResultPage): Response {
    const tenant = tenantOf(context);
    const countOpen = (change: number) => streams.set(tenant, (streams.get(tenant) ?? 0) + change);
    if (streams.get(tenant) === JOB_LIMITS.streams) {
      return refuse(
        context,
        'busy',
        `You have ${JOB_LIMITS.streams} streams of results open. Close one, or ask for pages.`,
      );
    }
    countOpen(1);
    context.header('Content-Type', LINES);
    context.header('X-Accel-Buffering', 'no');
    return stream(context, async (output) => {
      try {
        for (let { outcomes, next } = first; !output.aborted && !context.req.raw.signal.aborted; ) {
          if (outcomes.length) await output.writeln(outcomes.join('\n'));
          if (next === null) return;
          if (jobs.isStopping()) {
            throw new FactmendError('busy', `The server is stopping. Ask again with from=${next}.`);
          }
          if (!outcomes.length) await output.sleep(FOLLOW_MS);
          ({ outcomes, next } = await readPage(context, { from: next, limit: MOST_RESULTS }));
        }
      } catch (error) {
        await output.writeln(JSON.stringify({ error: describeError(error as Error, context) }));
      } finally {
        countOpen(-1);
      }
    });
  }

  return new Hono<AppEnv>()
    .post('/v1/jobs', limitBody, async (context) => {
      const given = await readJob(context);
      if (!given) return refuse(context, 'unsupported-media-type', `Send ${JSON_TYPE}, or JSON Lines as ${LINES}.`);
      const idempotencyKey = parseInput(idempotencyKeySchema, context.req.header('idempotency-key'), 'Idempotency-Key');
      const { job, isNew } = await jobs.submit(tenantOf(context), { ...given, idempotencyKey }).catch((error) => {
        if (error?.code === 'backlog-full') context.header('Retry-After', String(RETRY_AFTER_SECONDS));
        throw error;
      });
      return context.json(job, isNew ? 202 : 200, { Location: `/v1/jobs/${job.id}` });
    })
    .get('/v1/jobs', async (context) => {
      const { before, limit } = parseInput(listQuerySchema, context.req.query(), 'query');
      const found = await jobs.list(tenantOf(context), { before, limit: limit + 1 });
      return context.json({ jobs: found.slice(0, limit), next: found.length > limit ? found[limit - 1]?.id : null });
    })
    .get('/v1/jobs/:id', async (context) => context.json(await onJob(context, jobs.get)))
    .get('/v1/jobs/:id/results', async (context) => {
      const page = await readPage(context, parseInput(resultsQuerySchema, context.req.query(), 'query'));
      const type = accepts(context, { header: 'Accept', supports: [JSON_TYPE, ...LINE_TYPES], default: JSON_TYPE });
      if (type !== JSON_TYPE && context.req.method !== 'HEAD') return follow(context, page);
      return context.body(`{"results":[${page.outcomes}],"next":${page.next}}`, 200, { 'Content-Type': JSON_TYPE });
    })
    .post('/v1/jobs/:id/cancel', async (context) => context.json(await onJob(context, jobs.cancel)))
    .delete('/v1/jobs/:id', async (context) => {
      await onJob(context, jobs.delete);
      return context.body(null, 204);
    });
}

/** Undefined for another type: a form on another site can send neither of these. */
async function readJob(context: Context): Promise<NewJob | undefined> {
  const type = context.req.header('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';
  const evidence = context.req.queries('evidence')?.flatMap((kinds) => kinds.split(','));
  const options = parseInput(jobOptionsSchema, { ...context.req.query(), evidence }, 'query');
  if (LINE_TYPES.includes(type)) return { ...options, requests: context.req.raw.body ?? [] };
  if (type !== JSON_TYPE) return undefined;
  const body = await readBody(context, JOB_EXAMPLE);
  const fields = typeof body === 'object' && !Array.isArray(body) ? body : { requests: body };
  return parseInput(submitBodySchema, { ...options, ...fields }, 'job');
}
