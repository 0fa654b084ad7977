import { resolve } from 'node:path';
import { type Content, contentNameSchema, contentSchema } from '../domain/content.ts';
import { pathsSchema } from '../domain/corpus.ts';
import { EMPTY } from '../domain/empty-evidence.ts';
import { FactmendError, parseInput } from '../domain/errors.ts';
import { type GraphEvidence, type GraphFile, type GraphOptions, graphOptionsSchema } from '../domain/graph.ts';
import { VALUE_CLASSES } from '../domain/ontology.ts';
import type { Infer } from '../tools/graph/graph-evidence.ts';
import {
  GRAPH,
  listPaths,
  readGraphRevision,
  readGraphs,
  removeGraphs,
  type StoredGraph,
  saveGraphs,
} from '../tools/graph/graph-store.ts';
import { keepLoaded } from './keep-loaded.ts';
import { openTables, type StorePlace } from './open-tables.ts';

/** A graph that is damaged, or that cannot be written, rejects with a `source-unavailable` error. */
export interface Graph {
  /** Reads Turtle, the JSON form or CSV, in place of what the same file gave before. If one is bad, none is added. */
  add(paths: string[], options?: GraphOptions): Promise<GraphFile[]>;
  /** The same for content in memory, in place of what that name gave before. */
  put(content: Content, options?: GraphOptions): Promise<GraphFile>;
  /** Removes what was put under a name. False when nothing was. */
  delete(name: string): Promise<boolean>;
  list(): Promise<GraphFile[]>;
  /** Takes the files, as they were added, out of the graph. */
  remove(paths: string[]): Promise<void>;
  /** Differs after any change to what the graph holds. */
  revision(): Promise<string>;
}

export interface GraphReader {
  /** Empty when nothing is stored. */
  revision(): Promise<string>;
  read(): Promise<StoredGraph[]>;
}

/**
 * Touches nothing until it is first used, and creates nothing until something is added. The facts `beside` its own are
 * indexed with them, so that neither graph refutes what the other holds.
 */
export function openGraph(place: StorePlace, beside?: GraphReader) {
  const store = openTables(place, GRAPH);
  const paths = async () => (await store.read(listPaths)) ?? [];
  const files = async () => (await store.read(readGraphs)) ?? [];
  const reader: GraphReader = {
    revision: async () => ((await store.read(readGraphRevision)) ?? '') + ((await beside?.revision()) ?? ''),
    read: async () => [...(await files()), ...((await beside?.read()) ?? [])],
  };
  const load = keepLoaded(async () => (await import('../tools/graph/index-graph.ts')).indexGraph(await reader.read()));

  async function fill(given: (string | Content)[], options: GraphOptions = {}): Promise<GraphFile[]> {
    const { functional = [] } = parseInput(graphOptionsSchema, options, 'option');
    const { readGraphFiles } = await import('../tools/graph/read-graph-files.ts');
    const files = await readGraphFiles(given, functional);
    await store.write((tables) => saveGraphs(tables, files));
    return files.map(describe);
  }

  const graph: Graph = {
    add: async (given, options) => fill(parseInput(pathsSchema, given, 'paths'), options),
    put: async (content, options) =>
      (await fill([parseInput(contentSchema, content, 'content')], options))[0] as GraphFile,
    async delete(name) {
      const isThere = (await paths()).includes(parseInput(contentNameSchema, name, 'name'));
      if (isThere) await store.write((tables) => removeGraphs(tables, [name]));
      return isThere;
    },
    list: async () => (await files()).map(describe),
    async remove(given) {
      const held = await paths();
      const named = parseInput(pathsSchema, given, 'paths').map((path) => (held.includes(path) ? path : resolve(path)));
      const missing = named.find((path) => !held.includes(path));
      if (missing) {
        throw new FactmendError(
          'invalid-input',
          `${missing} is not in the graph. \`factmend graph list\` shows what is.`,
        );
      }
      await store.write((tables) => removeGraphs(tables, named));
    },
    revision: reader.revision,
  };

  /** One request sees one state of the graph. */
  async function open(infer: Infer): Promise<GraphEvidence> {
    const revision = await reader.revision();
    if (!revision) throw new FactmendError('no-evidence', EMPTY.graph);
    const { createGraphEvidence } = await import('../tools/graph/graph-evidence.ts');
    return createGraphEvidence(await load(revision), infer);
  }

  return {
    graph,
    reader,
    close: store.close,
    /** One that cannot be read is not empty, so that the failure shows. */
    isEmpty: () =>
      reader.revision().then(
        (revision) => !revision,
        () => false,
      ),
    /** Nothing is read until it is searched. Other sources go on without synonyms when it cannot be. */
    evidence(infer: Infer): GraphEvidence {
      let opened: Promise<GraphEvidence> | undefined;
      const own = () => (opened ??= open(infer));
      return {
        search: async (query, signal) => (await own()).search(query, signal),
        conflicts: async (query) => (await own()).conflicts(query),
        withSynonyms: (source, local) => ({
          search: async (query, signal) =>
            (
              await own().then(
                (evidence) => evidence.withSynonyms(source, local),
                () => source,
              )
            ).search(query, signal),
        }),
      };
    },
  };
}

function describe({ path, ontology: { classes, entities, facts, relations } }: StoredGraph): GraphFile {
  const functional = [...new Set(relations.flatMap((relation) => (relation.functional ? relation.name : [])))];
  const declared = classes.filter(({ name }) => !(VALUE_CLASSES as readonly string[]).includes(name));
  return { path, classes: declared.length, entities: entities.length, facts: facts.length, functional };
}
