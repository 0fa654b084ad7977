import { EMPTY } from '../domain/empty-evidence.ts';
import { FactmendError, LiveSearchError, parseInput } from '../domain/errors.ts';
import type { EvidenceQuery } from '../domain/evidence.ts';
import type { Precedent } from '../domain/fact-check.ts';
import { type Matches, type MatchRequest, matchRequestSchema, USUAL_MATCHES } from '../domain/match.ts';
import { applyRating } from '../tools/fact-checks/matching/apply-rating.ts';
import { createIndex } from '../tools/fact-checks/matching/create-index.ts';
import { toEntry } from '../tools/fact-checks/matching/entry.ts';
import { loadWeights } from '../tools/fact-checks/matching/load-weights.ts';
import { bestMatches, findFor, type Matcher } from '../tools/fact-checks/matching/match-text.ts';
import type { MatchWeights } from '../tools/fact-checks/matching/weights.ts';
import { createGoogleSearch } from '../tools/fact-checks/search-google.ts';
import { readChecksRevision, readEntries } from '../tools/fact-checks/store/read-store.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { hashOf } from '../tools/storage/hash.ts';
import type { TableStore } from '../tools/storage/tables.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { keepLoaded } from './keep-loaded.ts';
import { openMatchModels } from './open-match-models.ts';
import type { Outside } from './open-outside.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

export type FactCheckSearch = ReturnType<typeof createFactCheckSearch>;

/** Enough to hear a second publisher who disagrees. */
const HEARD = 3;

/** Holds the store's index in memory, for as long as the store is unchanged. */
export function createFactCheckSearch(
  settings: ResolvedSettings,
  encoders: Encoders,
  { client, cache }: Outside,
  store: TableStore,
) {
  const { googleKey: key, googleUrl: url } = settings;
  const google = key ? createGoogleSearch({ url, key, cache }, client) : undefined;
  const load = keepLoaded(async () => createIndex((await store.read(readEntries)) ?? []));
  let own: { weights: MatchWeights; hash: string } | undefined;

  async function open(isLive: boolean, signal?: AbortSignal): Promise<Matcher> {
    const revision = await store.read(readChecksRevision, signal);
    const index = revision ? await load(revision) : createIndex([]);
    if (!index.entries.length && !isLive) throw new FactmendError('no-evidence', EMPTY.factChecks);
    const weights = own?.weights ?? loadWeights(settings);
    own ??= { weights, hash: hashOf(weights) };
    return { index, weights, models: openMatchModels(settings, encoders, signal) };
  }

  /** Google's failure is only noted while the store can answer. */
  async function search(query: EvidenceQuery, limit: number, isLive: boolean, signal: AbortSignal) {
    const matcher = await open(isLive, signal);
    let failure: FactmendError | undefined;
    const live = await (isLive ? google?.(query, signal) : undefined)?.catch((error) => {
      if (!(error instanceof FactmendError)) throw error;
      failure = new LiveSearchError(error.code, error.message, { cause: error });
      if (!matcher.index.entries.length) throw failure;
    });
    const found = await findFor(matcher, {
      text: query.statement,
      language: query.language,
      limit,
      extra: (live ?? []).map(toEntry),
    });
    return { matcher, failure, found, matches: await bestMatches(matcher, found, limit) };
  }

  return {
    open,
    async match(given: MatchRequest, signal: AbortSignal, fingerprint: (used: string[]) => string): Promise<Matches> {
      const { text, limit = USUAL_MATCHES, language, metadata } = parseInput(matchRequestSchema, given, 'request');
      const query = { statement: text, topics: [], language: languageOf({ text, language }) };
      const { matches, failure } = await search(query, limit, Boolean(google), signal);
      const rest = { ...(failure && { notes: [failure.message] }), ...(metadata !== undefined && { metadata }) };
      return { matches, ...rest, fingerprint: fingerprint(settings.matcher && own ? [own.hash] : []) };
    },

    async findPrecedents(query: EvidenceQuery, isLive: boolean, signal: AbortSignal): Promise<Precedent[]> {
      const { matcher, found, matches, failure } = await search(query, HEARD, isLive, signal);
      const met = matches.filter(({ relation }) => relation === 'same' || relation === 'opposite');
      if (failure && !met.length) throw failure;
      return Promise.all(met.map((match) => applyRating(found.query, match, matcher.models)));
    },
  };
}
