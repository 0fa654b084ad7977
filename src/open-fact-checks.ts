import { type Content, contentNameSchema, contentSchema } from '../domain/content.ts';
import { pathsSchema } from '../domain/corpus.ts';
import { parseInput } from '../domain/errors.ts';
import {
  type FactCheckRemoval,
  type FactCheckSource,
  type FactChecksAdded,
  type FactChecksCall,
  type FindPrecedents,
  factCheckRemovalSchema,
  fillOptionsSchema,
} from '../domain/fact-check.ts';
import { type EvidenceKind, evidenceNamedBy, isPublicEvidence, type Request } from '../domain/request.ts';
import { listSources, readChecksRevision } from '../tools/fact-checks/store/read-store.ts';
import { FACT_CHECKS } from '../tools/fact-checks/store/schema.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import type { Tables } from '../tools/storage/tables.ts';
import type { FactCheckSearch } from './fact-check-search.ts';
import { openMatchModels } from './open-match-models.ts';
import type { Outside } from './open-outside.ts';
import { openTables } from './open-tables.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

/** A store that is damaged, or that cannot be written, rejects with a `source-unavailable` error. */
export interface FactChecks {
  /** Reads files and folders, or brings them up to date. What cannot be read is in `failed`, and stops nothing else. */
  add(paths: string[], options?: FactChecksCall): Promise<FactChecksAdded>;
  /** The same for content in memory, in place of what that name gave before. */
  put(content: Content, options?: FactChecksCall): Promise<FactChecksAdded>;
  /** Removes what was put under a name. False when nothing was. */
  delete(name: string): Promise<boolean>;
  /** The same as `add`, for the feed at `feedUrl`. */
  sync(options?: FactChecksCall): Promise<FactChecksAdded>;
  list(): Promise<FactCheckSource[]>;
  /** Gives the number of fact-checks removed. */
  remove(what: FactCheckRemoval): Promise<number>;
  /** Differs after any change to what the store holds. */
  revision(): Promise<string>;
}

/** Touches nothing until it is first used, and creates nothing until something is added. */
export function openFactChecks(settings: ResolvedSettings, encoders: Encoders, outside: Outside) {
  const store = openTables(settings, FACT_CHECKS);
  let searching: Promise<FactCheckSearch> | undefined;
  const search = () =>
    (searching ??= import('./fact-check-search.ts').then(({ createFactCheckSearch }) =>
      createFactCheckSearch(settings, encoders, outside, store),
    ));
  const filling = () => import('../tools/fact-checks/store/fill-store.ts');
  const writing = () => import('../tools/fact-checks/store/write-store.ts');

  /** The words are saved first, so that a store can be searched while it is being embedded. */
  async function fill(given: FactChecksCall, read: (tables: Tables, call: FactChecksCall) => Promise<FactChecksAdded>) {
    const { signal, onProgress, ...options } = given;
    const call = { ...parseInput(fillOptionsSchema, options, 'option'), signal, onProgress };
    const work = async (tables: Tables) => {
      const result = await read(tables, call);
      if (call.embed) await (await writing()).embedMissing(tables, openMatchModels(settings, encoders, signal), call);
      return result;
    };
    return store.write(work, { signal, onWait: () => onProgress?.({ stage: 'wait' }) });
  }

  const factChecks: FactChecks = {
    async add(paths, options = {}) {
      const given = parseInput(pathsSchema, paths, 'paths');
      return fill(options, async (tables, call) => (await filling()).addFiles(tables, given, call));
    },
    async put(content, options = {}) {
      const given = parseInput(contentSchema, content, 'content');
      return fill(options, async (tables, call) => (await filling()).addContent(tables, given, call));
    },
    async delete(name) {
      const given = parseInput(contentNameSchema, name, 'name');
      return store.write(async (tables) => (await writing()).removeSource(tables, given));
    },
    sync: (options = {}) =>
      fill(options, async (tables, call) => (await filling()).syncFeed(tables, settings.feedUrl, outside.client, call)),
    list: async () => (await store.read(listSources)) ?? [],
    async remove(what) {
      const removal = parseInput(factCheckRemovalSchema, what, 'removal');
      return store.write(async (tables) => (await writing()).removeFactChecks(tables, removal));
    },
    revision: async () => (await store.read(readChecksRevision)) ?? '',
  };

  return {
    factChecks,
    search,

    /**
     * Fact-checks join the `usual` evidence when there are any to search. The owner of a corpus has not chosen to send
     * anything outside, so beside one Google is asked only for a request that names fact-checks.
     */
    async portsFor(request: Request, usual: EvidenceKind[], signal: AbortSignal) {
      const isNamed = Boolean(evidenceNamedBy(request));
      const isLive = Boolean(settings.googleKey) && (isNamed || usual.every(isPublicEvidence));
      const findPrecedents: FindPrecedents = async (query) => (await search()).findPrecedents(query, isLive, signal);
      const others = usual.filter((kind) => kind !== 'fact-checks');
      const isWanted = !isNamed && others.length > 0 && (!settings.evidence || usual.includes('fact-checks'));
      if (!isWanted) return { defaultEvidence: usual, findPrecedents };
      // A store that cannot be read is not empty, and must be heard of.
      const hasAny = isLive || (await factChecks.revision().catch(() => true));
      return { defaultEvidence: hasAny ? [...others, 'fact-checks' as const] : others, findPrecedents };
    },

    async close() {
      searching = undefined;
      await store.close();
    },
  };
}
