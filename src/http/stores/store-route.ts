import type { RouteConfig } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { z } from 'zod';
import { contentNameSchema } from '../../../domain/content.ts';
import type { Omission } from '../../../domain/corpus.ts';
import { FactmendError } from '../../../domain/errors.ts';
import type { AppEnv } from '../app-env.ts';
import { errorSchema, refuse } from '../errors.ts';
import { json } from '../routes.ts';

/** A route's description and its handler, side by side so that they stay alike. */
export type StoreRoute = RouteConfig & { handle(context: Context<AppEnv>): Promise<Response> };

/** Each is saved by itself. */
export const MOST_RECORDS = 1000;

export const idSchema = contentNameSchema.describe('Your own name for it. What had this id before is replaced.');
export const idParameters = z.object({ id: idSchema });
export const idOf = (context: Context) => context.req.param('id') ?? '';

export const sharedSchema = z.boolean().describe("The operator's: evidence for every key, which none can change.");

/** Null for what is not the caller's, and for a file or a feed, whose place is not told. */
export const shownId = (name: string, isShared: boolean) =>
  !isShared && contentNameSchema.safeParse(name).success ? name : null;

/** The caller's own entries, then the operator's. */
export async function listBoth<Entry, Shown>(
  own: { list(): Promise<Entry[]> },
  shared: { list(): Promise<Entry[]> } | undefined,
  show: (entry: Entry, isShared: boolean) => Shown,
): Promise<Shown[]> {
  const [ours, theirs = []] = await Promise.all([own.list(), shared?.list()]);
  return [...ours.map((entry) => show(entry, false)), ...theirs.map((entry) => show(entry, true))];
}

const omissionsSchema = z.array(z.object({ id: z.string(), line: z.int().optional(), reason: z.string() }));

export const omissionFields = {
  skipped: omissionsSchema.describe('Left out by design, as a record with no text is.'),
  failed: omissionsSchema.describe('Could not be read. The rest was added.'),
};

/** What was left out of some uploads. It throws when a failure left nothing to add. */
export function omissionsOf(results: Record<'skipped' | 'failed', Omission[]>[], read: number) {
  const show = (kind: 'skipped' | 'failed') =>
    results.flatMap((result) => result[kind].map(({ path, ...rest }) => ({ id: path, ...rest })));
  const [first] = show('failed');
  if (!first || read) return { skipped: show('skipped'), failed: show('failed') };
  throw new FactmendError('invalid-input', `${first.id}${first.line ? `, line ${first.line}` : ''}: ${first.reason}`);
}

export const jsonBody = (schema: z.ZodType, example: object) => ({
  required: true,
  content: { 'application/json': { schema, example } },
});

export const STORE_FAILURES = {
  400: json('A parameter or the body is invalid, or nothing in it can be read.', errorSchema),
  503: json('The store, or a model that it needs, cannot be used.', errorSchema),
};

export const BODY_FAILURES = {
  ...STORE_FAILURES,
  413: json('The body is too large.', errorSchema),
  415: json('The Content-Type is not one that this route takes.', errorSchema),
};

export const REMOVAL_RESPONSES = {
  204: { description: 'Removed.' },
  404: json('You have nothing by that name.', errorSchema),
  ...STORE_FAILURES,
};

export const answerRemoval = (context: Context, wasThere: boolean) =>
  wasThere ? context.body(null, 204) : refuse(context, 'not-found', 'You have nothing by that name in this store.');
