import type { Context } from 'hono';
import { z } from 'zod';
import type { Content } from '../../../domain/content.ts';
import { parseInput } from '../../../domain/errors.ts';
import { type FactChecksAdded, factCheckSchema } from '../../../domain/fact-check.ts';
import { strictObject } from '../../../domain/strict-object.ts';
import { sumOf } from '../../../tools/lists/sums.ts';
import type { AppEnv } from '../app-env.ts';
import { readBody } from '../read-body.ts';
import { json } from '../routes.ts';
import { readUpload, toContent, UPLOAD_BODY } from './read-upload.ts';
import {
  answerRemoval,
  BODY_FAILURES,
  idOf,
  idParameters,
  idSchema,
  jsonBody,
  listBoth,
  MOST_RECORDS,
  omissionFields,
  omissionsOf,
  REMOVAL_RESPONSES,
  STORE_FAILURES,
  type StoreRoute,
  sharedSchema,
  shownId,
} from './store-route.ts';

const { truth: _, ...fields } = factCheckSchema.shape;
const recordSchema = strictObject({
  ...fields,
  id: idSchema,
  claim: fields.claim.regex(/\S/, 'give the claim that was checked'),
  language: fields.language.optional(),
});
const recordsSchema = strictObject({
  factChecks: z.array(recordSchema, 'expected a list of fact-checks').min(1).max(MOST_RECORDS),
});
const RECORDS = { factChecks: [{ id: 'bats', claim: 'Bats are blind.', rating: 'False' }] };

const sourceSchema = z.object({
  id: z.string().nullable().describe('Null unless you uploaded it.'),
  shared: sharedSchema,
  factChecks: z.int(),
  rated: z.int().describe('Those whose rating is on the scale.'),
  embedded: z.int(),
  updated: z.string(),
});

const ADDED = json(
  'How many fact-checks changed.',
  z
    .object({ added: z.int(), updated: z.int(), unchanged: z.int(), removed: z.int(), ...omissionFields })
    .meta({ id: 'FactChecksAdded' }),
);

async function add(context: Context<AppEnv>, contents: Content[]): Promise<Response> {
  const { signal } = context.req.raw;
  const results: FactChecksAdded[] = [];
  // The last call embeds them all.
  for (const content of contents)
    results.push(await context.var.factmend.factChecks.put(content, { signal, embed: content === contents.at(-1) }));
  const total = (kind: 'added' | 'updated' | 'unchanged' | 'removed') => sumOf(results, (result) => result[kind]);
  const [added, updated, unchanged] = [total('added'), total('updated'), total('unchanged')];
  const omissions = omissionsOf(results, added + updated + unchanged);
  return context.json({ added, updated, unchanged, removed: total('removed'), ...omissions });
}

export const FACT_CHECK_ROUTES: StoreRoute[] = [
  {
    method: 'get',
    path: '/v1/fact-checks',
    operationId: 'listFactChecks',
    summary: 'List what the fact-check store holds. POST /v1/match searches it.',
    responses: {
      200: json('Each upload, file and feed.', z.object({ sources: z.array(sourceSchema) })),
      ...STORE_FAILURES,
    },
    async handle(context) {
      const { factChecks, shared } = context.var.factmend;
      const sources = await listBoth(factChecks, shared?.factChecks, ({ source, ...rest }, shared) => ({
        id: shownId(source, shared),
        shared,
        ...rest,
      }));
      return context.json({ sources });
    },
  },
  {
    method: 'post',
    path: '/v1/fact-checks',
    operationId: 'addFactChecks',
    summary: 'Add fact-checks, each in place of the one with its id.',
    request: { body: jsonBody(recordsSchema, RECORDS) },
    responses: { 200: ADDED, ...BODY_FAILURES },
    async handle(context) {
      const { factChecks } = parseInput(recordsSchema, await readBody(context, RECORDS), 'request');
      return add(context, factChecks.map(toContent));
    },
  },
  {
    method: 'put',
    path: '/v1/fact-checks/{id}',
    operationId: 'putFactChecks',
    summary: 'Upload a file of fact-checks, in place of the one with this id.',
    request: { params: idParameters, body: UPLOAD_BODY },
    responses: { 200: ADDED, ...BODY_FAILURES },
    handle: async (context) => add(context, [await readUpload(context)]),
  },
  {
    method: 'delete',
    path: '/v1/fact-checks/{id}',
    operationId: 'deleteFactChecks',
    summary: 'Remove the fact-check or the file that was added with this id.',
    request: { params: idParameters },
    responses: REMOVAL_RESPONSES,
    handle: async (context) => answerRemoval(context, await context.var.factmend.factChecks.delete(idOf(context))),
  },
];
