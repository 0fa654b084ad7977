import type { Context } from 'hono';
import { z } from 'zod';
import type { Content } from '../../../domain/content.ts';
import { type AddOptions, type AddResult, addOptionsSchema, corpusQuerySchema } from '../../../domain/corpus.ts';
import { isForEmptyEvidence } from '../../../domain/empty-evidence.ts';
import { parseInput } from '../../../domain/errors.ts';
import { collectionNameSchema, sourceSchema } from '../../../domain/request.ts';
import { strictObject } from '../../../domain/strict-object.ts';
import { sumOf } from '../../../tools/lists/sums.ts';
import type { AppEnv } from '../app-env.ts';
import { errorSchema } from '../errors.ts';
import { readBody } from '../read-body.ts';
import { json } from '../routes.ts';
import { readQuery, readUpload, toContent, UPLOAD_BODY } from './read-upload.ts';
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

const documentSchema = strictObject({ ...sourceSchema.shape, id: idSchema, aliases: z.array(z.string()).optional() });
const documentsSchema = strictObject({
  ...addOptionsSchema.shape,
  documents: z.array(documentSchema, 'expected a list of documents').min(1).max(MOST_RECORDS),
});
const DOCUMENTS = { documents: [{ id: 'returns', title: 'Returns', text: 'Items can be returned within 30 days.' }] };
const SEARCH = { text: 'How long do I have to return an item?' };

const collectionQuery = addOptionsSchema.pick({ collection: true });

const collectionSchema = z.object({
  name: z.string(),
  shared: sharedSchema,
  authority: z.number(),
  date: z.string().nullable(),
  private: z.boolean(),
  ids: z.array(z.string()).describe('Of what you uploaded.'),
  documents: z.int(),
  passages: z.int(),
});

const ADDED = json(
  'What was added. A changed document counts as one added and one removed.',
  z
    .object({
      collection: z.string(),
      documents: z.object({ added: z.int(), unchanged: z.int(), removed: z.int() }),
      passages: z.int(),
      ...omissionFields,
    })
    .meta({ id: 'DocumentsAdded' }),
);

const hitSchema = z.object({
  source: documentSchema.omit({ text: true }).extend({ id: z.string(), date: z.string().optional() }).loose(),
  collection: z.string(),
  heading: z.string(),
  quote: z.string().describe('Empty, like the heading, for a private source.'),
});

async function add(context: Context<AppEnv>, contents: Content[], options: AddOptions): Promise<Response> {
  const call = { ...options, signal: context.req.raw.signal };
  const results: AddResult[] = [];
  for (const content of contents) results.push(await context.var.factmend.corpus.put(content, call));
  const total = (kind: keyof AddResult['documents']) => sumOf(results, ({ documents }) => documents[kind]);
  return context.json({
    collection: results[0]?.collection,
    documents: { added: total('added'), unchanged: total('unchanged'), removed: total('removed') },
    passages: sumOf(results, ({ passages }) => passages),
    ...omissionsOf(results, total('added') + total('unchanged')),
  });
}

export const CORPUS_ROUTES: StoreRoute[] = [
  {
    method: 'get',
    path: '/v1/corpus',
    operationId: 'listCorpus',
    summary: 'List the collections of the corpus.',
    responses: {
      200: json(
        'The collections.',
        z.object({ tenant: z.string().nullable(), collections: z.array(collectionSchema) }),
      ),
      ...STORE_FAILURES,
    },
    async handle(context) {
      const { corpus, shared, settings } = context.var.factmend;
      const collections = await listBoth(corpus, shared?.corpus, ({ paths, files, ...rest }, shared) => ({
        ...rest,
        shared,
        ids: paths.flatMap((path) => shownId(path, shared) ?? []),
      }));
      return context.json({ tenant: settings.tenant ?? null, collections });
    },
  },
  {
    method: 'post',
    path: '/v1/corpus/documents',
    operationId: 'addDocuments',
    summary: 'Add documents to the corpus, each in place of the one with its id.',
    request: { body: jsonBody(documentsSchema, DOCUMENTS) },
    responses: { 200: ADDED, ...BODY_FAILURES },
    async handle(context) {
      const { documents, ...options } = parseInput(documentsSchema, await readBody(context, DOCUMENTS), 'request');
      return add(context, documents.map(toContent), options);
    },
  },
  {
    method: 'put',
    path: '/v1/corpus/documents/{id}',
    operationId: 'putDocument',
    summary: 'Upload a file to the corpus, in place of the one with this id.',
    request: { params: idParameters, query: addOptionsSchema, body: UPLOAD_BODY },
    responses: { 200: ADDED, ...BODY_FAILURES },
    async handle(context) {
      const options = readQuery(context, addOptionsSchema, ['authority', 'private']);
      return add(context, [await readUpload(context)], options);
    },
  },
  {
    method: 'delete',
    path: '/v1/corpus/documents/{id}',
    operationId: 'deleteDocument',
    summary: 'Remove what has this id, from one collection or from all of yours.',
    request: { params: idParameters, query: collectionQuery },
    responses: REMOVAL_RESPONSES,
    handle: async (context) =>
      answerRemoval(
        context,
        await context.var.factmend.corpus.delete(idOf(context), readQuery(context, collectionQuery)),
      ),
  },
  {
    method: 'delete',
    path: '/v1/corpus/collections/{id}',
    operationId: 'deleteCollection',
    summary: 'Remove a collection and all that it holds.',
    request: { params: z.object({ id: collectionNameSchema }) },
    responses: REMOVAL_RESPONSES,
    async handle(context) {
      const { corpus } = context.var.factmend;
      const isThere = (await corpus.list()).some(({ name }) => name === idOf(context));
      if (isThere) await corpus.remove({ collection: idOf(context) });
      return answerRemoval(context, isThere);
    },
  },
  {
    method: 'post',
    path: '/v1/corpus/search',
    operationId: 'searchCorpus',
    summary: 'Find the passages of the corpus that best match a claim or some words.',
    request: { body: jsonBody(corpusQuerySchema, SEARCH) },
    responses: {
      200: json('The best first.', z.object({ hits: z.array(hitSchema) })),
      409: json('One of the `collections` holds nothing.', errorSchema),
      ...BODY_FAILURES,
    },
    async handle(context) {
      const { corpus } = context.var.factmend;
      const query = parseInput(corpusQuerySchema, await readBody(context, SEARCH), 'request');
      const hits = await corpus
        .search(query)
        .catch((error) => (isForEmptyEvidence(error.message) ? [] : Promise.reject(error)));
      return context.json({ hits });
    },
  },
];
