import { type Content, contentNameSchema, contentSchema } from '../domain/content.ts';
import {
  type AddResult,
  addOptionsSchema,
  type Collection,
  type CorpusHit,
  type CorpusQuery,
  corpusQuerySchema,
  type FoundDocument,
  pathsSchema,
  type Removal,
  removalSchema,
} from '../domain/corpus.ts';
import { EMPTY, emptyCollection } from '../domain/empty-evidence.ts';
import { FactmendError, parseInput } from '../domain/errors.ts';
import type { EvidenceQuery, EvidenceSource } from '../domain/evidence.ts';
import type { AddCall } from '../tools/evidence/corpus/add-paths.ts';
import { listCollections, readCollections } from '../tools/evidence/corpus/collections.ts';
import { CORPUS } from '../tools/evidence/corpus/schema.ts';
import { searchCorpus } from '../tools/evidence/corpus/search.ts';
import { toHits } from '../tools/evidence/corpus/to-hits.ts';
import { hashOf } from '../tools/storage/hash.ts';
import type { Tables } from '../tools/storage/tables.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { openTables, type StorePlace } from './open-tables.ts';

/** A corpus that is damaged, or that cannot be written, rejects with a `source-unavailable` error. */
export interface Corpus {
  /** Indexes files and folders, or brings them up to date. What cannot be read is in `failed`, and stops nothing else. */
  add(paths: string[], options?: AddCall): Promise<AddResult>;
  /** The same for content in memory, in place of what that name gave the collection before. */
  put(content: Content, options?: AddCall): Promise<AddResult>;
  /** Removes what was put under a name, from one collection or from every one. False when nothing was. */
  delete(name: string, options?: { collection?: string | undefined }): Promise<boolean>;
  list(): Promise<Collection[]>;
  /** Gives the number of documents removed. */
  remove(what: Removal): Promise<number>;
  search(query: CorpusQuery): Promise<CorpusHit[]>;
  /** Differs after any change to what the corpus holds. */
  revision(): Promise<string>;
}

export interface FindOptions {
  collections?: string[] | undefined;
  /** The most documents to find by their text, beside those found by name. */
  limit?: number;
  signal?: AbortSignal | undefined;
}

const DOCUMENTS_BY_TEXT = 6;
/** Touches nothing until it is first used, and creates nothing until something is added. */
export function openCorpus(place: StorePlace) {
  const store = openTables(place, CORPUS);
  const adding = () => import('../tools/evidence/corpus/add-paths.ts');
  const removing = () => import('../tools/evidence/corpus/remove-paths.ts');
  const collections = async (from = store) => (await from.read(readCollections)) ?? [];
  /** What the corpus was before a database was set. It is not searched. */
  const earlier = place.databaseUrl ? [openTables({ ...place, databaseUrl: undefined }, CORPUS)] : [];

  /** The first stage of retrieval: the documents that the query names, then those whose text matches it. */
  async function find(query: EvidenceQuery, options: FindOptions = {}): Promise<FoundDocument[]> {
    const { collections: names, limit = DOCUMENTS_BY_TEXT, signal } = options;
    const found = await store.read(async (tables) => {
      const all = (await readCollections(tables)).filter(({ documents }) => documents > 0);
      if (!all.length) return undefined;
      const missing = names?.find((name) => !all.some((collection) => collection.name === name));
      if (missing) throw new FactmendError('no-evidence', emptyCollection(missing));
      return searchCorpus(tables, query, {
        all,
        chosen: all.filter(({ name }) => names?.includes(name) ?? true),
        limit,
      });
    }, signal);
    if (!found) throw new FactmendError('no-evidence', EMPTY.corpus);
    return found;
  }

  async function fill(given: AddCall, add: (tables: Tables, call: AddCall) => Promise<AddResult>) {
    const { signal, onProgress, ...options } = given;
    const call = { ...parseInput(addOptionsSchema, options, 'option'), signal, onProgress };
    const onWait = () => onProgress?.({ stage: 'wait' });
    return store.write((tables) => add(tables, call), { signal, onWait });
  }

  const corpus: Corpus = {
    async add(paths, options = {}) {
      const given = parseInput(pathsSchema, paths, 'paths');
      return fill(options, async (tables, call) => (await adding()).addPaths(tables, given, call));
    },
    async put(content, options = {}) {
      const given = parseInput(contentSchema, content, 'content');
      return fill(options, async (tables, call) => (await adding()).addContent(tables, given, call));
    },
    async delete(name, options = {}) {
      const given = parseInput(contentNameSchema, name, 'name');
      const { collection } = parseInput(addOptionsSchema.pick({ collection: true }), options, 'option');
      return store.write(async (tables) => (await removing()).removeContent(tables, given, collection));
    },
    list: async () => (await store.read(listCollections)) ?? [],
    async remove(what) {
      const { collection, paths } = parseInput(removalSchema, what, 'removal');
      return store.write(async (tables) => (await removing()).removePaths(tables, collection, paths));
    },
    async search(given) {
      const { limit, collections, ...request } = parseInput(corpusQuerySchema, given, 'search');
      const query = { statement: request.text, question: request.question, topics: [], language: languageOf(request) };
      return toHits(await find(query, { collections, limit: Math.max(limit, DOCUMENTS_BY_TEXT) }), query, limit);
    },
    revision: async () =>
      hashOf((await collections()).flatMap(({ documents, revision }) => (documents ? revision : []))),
  };

  return {
    corpus,
    find,
    evidence: (names?: string[]): EvidenceSource => ({
      search: async (query, signal) =>
        (await find(query, { collections: names, signal })).flatMap(({ passages }) => passages),
    }),
    /** Not if it cannot be read, or has yet to be moved to the database: its owner's text must not go to Wikipedia. */
    isEmpty: () =>
      Promise.all([store, ...earlier].map((one) => collections(one))).then(
        (all) => all.flat().every(({ documents }) => !documents),
        () => false,
      ),
    close: () => Promise.all([store, ...earlier].map((one) => one.close())),
  };
}
