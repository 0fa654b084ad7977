import { z } from 'zod';
import type { GraphFile } from '../../../domain/graph.ts';
import { strictObject } from '../../../domain/strict-object.ts';
import { json } from '../routes.ts';
import { readQuery, readUpload, UPLOAD_BODY } from './read-upload.ts';
import {
  answerRemoval,
  BODY_FAILURES,
  idOf,
  idParameters,
  listBoth,
  REMOVAL_RESPONSES,
  STORE_FAILURES,
  type StoreRoute,
  sharedSchema,
  shownId,
} from './store-route.ts';

const querySchema = strictObject({
  functional: z.string().optional().describe('More properties that take one value only, with commas between them.'),
});

const fileSchema = z
  .object({
    id: z.string().nullable().describe('Null unless you uploaded it.'),
    shared: sharedSchema,
    classes: z.int(),
    entities: z.int(),
    facts: z.int(),
    functional: z.array(z.string()).describe('Only these properties, and disjoint classes, can refute a claim.'),
  })
  .meta({ id: 'GraphFile' });

const show = ({ path, ...rest }: GraphFile, shared: boolean) => ({ id: shownId(path, shared), shared, ...rest });

export const GRAPH_ROUTES: StoreRoute[] = [
  {
    method: 'get',
    path: '/v1/graph',
    operationId: 'listGraph',
    summary: 'List the files in the knowledge graph.',
    responses: { 200: json('The files.', z.object({ files: z.array(fileSchema) })), ...STORE_FAILURES },
    async handle(context) {
      const { graph, shared } = context.var.factmend;
      return context.json({ files: await listBoth(graph, shared?.graph, show) });
    },
  },
  {
    method: 'put',
    path: '/v1/graph/{id}',
    operationId: 'putGraph',
    summary: 'Upload facts as Turtle, JSON or CSV, in place of those with this id.',
    request: { params: idParameters, query: querySchema, body: UPLOAD_BODY },
    responses: { 200: json('What it holds.', fileSchema), ...BODY_FAILURES },
    async handle(context) {
      const functional = readQuery(context, querySchema)
        .functional?.split(',')
        .map((name) => name.trim());
      return context.json(show(await context.var.factmend.graph.put(await readUpload(context), { functional }), false));
    },
  },
  {
    method: 'delete',
    path: '/v1/graph/{id}',
    operationId: 'deleteGraph',
    summary: 'Remove the facts that were uploaded with this id.',
    request: { params: idParameters },
    responses: REMOVAL_RESPONSES,
    handle: async (context) => answerRemoval(context, await context.var.factmend.graph.delete(idOf(context))),
  },
];
