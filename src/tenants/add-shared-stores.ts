import { corpusQuerySchema } from '../../domain/corpus.ts';
import { isForEmptyEvidence } from '../../domain/empty-evidence.ts';
import { LiveSearchError, messageOf, parseInput } from '../../domain/errors.ts';
import { USUAL_MATCHES } from '../../domain/match.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import type { Stores } from './open-stores.ts';

type Revised = { revision(): Promise<string> };

/**
 * A tenant's stores, whose every search also goes through the operator's. Adding, listing and removing stay the
 * tenant's own. Its graph was opened beside the operator's already.
 */
export function addSharedStores(own: Stores, shared: Stores): Stores {
  const both = [own, shared];

  /**
   * An empty store is passed over, unless all are. So is a live search that failed, if a result `answers` without it.
   * Any other failure is the whole search's.
   */
  async function fromAll<Result>(searches: Promise<Result>[], answers = (_: Result) => false): Promise<Result[]> {
    const settled = await Promise.allSettled(searches);
    const errors = settled.flatMap((one) => (one.status === 'rejected' ? [one.reason] : []));
    const found = settled.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
    const failure = errors.find((error) =>
      error instanceof LiveSearchError ? !found.some(answers) : !isForEmptyEvidence(messageOf(error)),
    );
    if (failure || !found.length) throw failure ?? errors[0];
    return found;
  }

  /** Each corpus with those of the collections that it holds. One that neither holds is left for both to refuse. */
  async function holdersOf(names: string[] | undefined) {
    if (!names) return both.map(({ local }) => ({ local, names }));
    const lists = await fromAll(both.map(({ local }) => local.corpus.list()));
    const held = lists.map((list) => list.flatMap(({ name, documents }) => (documents ? name : [])));
    const missing = names.filter((name) => !held.flat().includes(name));
    return both
      .map(({ local }, at) => ({ local, names: [...missing, ...names.filter((name) => held[at]?.includes(name))] }))
      .filter(({ names }) => names.length);
  }

  const revisionOf = (stores: Revised[]) => async () =>
    hashOf(await Promise.all(stores.map((store) => store.revision())));

  const local: Stores['local'] = {
    corpus: {
      ...own.local.corpus,
      async search(given) {
        const query = parseInput(corpusQuerySchema, given, 'search');
        const holders = await holdersOf(query.collections);
        const lists = await fromAll(
          holders.map(({ local, names }) => local.corpus.search({ ...query, collections: names })),
        );
        // Two indexes' scores do not compare, so their hits take turns.
        return lists
          .flatMap((hits) => hits.map((hit, rank) => ({ hit, rank })))
          .sort((a, b) => a.rank - b.rank)
          .slice(0, query.limit)
          .map(({ hit }) => hit);
      },
      revision: revisionOf(both.map(({ local }) => local.corpus)),
    },
    evidence(names) {
      let holders: ReturnType<typeof holdersOf> | undefined;
      return {
        async search(query, signal) {
          holders ??= holdersOf(names);
          const searches = (await holders).map(({ local, names }) => local.evidence(names).search(query, signal));
          return (await fromAll(searches)).flat();
        },
      };
    },
    isEmpty: async () => (await own.local.isEmpty()) && shared.local.isEmpty(),
  };

  const earlier: Stores['earlier'] = {
    factChecks: { ...own.earlier.factChecks, revision: revisionOf(both.map(({ earlier }) => earlier.factChecks)) },
    async portsFor(...call) {
      const ports = await Promise.all(both.map(({ earlier }) => earlier.portsFor(...call)));
      return {
        defaultEvidence: [...new Set(ports.flatMap(({ defaultEvidence }) => defaultEvidence))],
        async findPrecedents(query) {
          const searches = ports.map((port) => port.findPrecedents(query));
          return bestOnce((await fromAll(searches, (met) => met.length > 0)).flat(), ({ match }) => match);
        },
      };
    },
    async match(request, ...rest) {
      const searches = both.map(({ earlier }) => earlier.match(request, ...rest));
      const results = await fromAll(searches, () => true);
      const failure = await searches[0]?.catch((error) => error);
      const all = results.flatMap(({ matches }) => matches);
      const matches = bestOnce(all, (match) => match).slice(0, request.limit ?? USUAL_MATCHES);
      return Object.assign(
        {},
        ...results,
        { matches },
        failure instanceof LiveSearchError && { notes: [failure.message] },
      );
    },
  };

  return { ...own, local, earlier };
}

/** By score. Of a fact-check that both stores hold, the first copy stays. */
function bestOnce<Item>(items: Item[], matchOf: (item: Item) => { id: string; claim: string; score: number }): Item[] {
  const keys = items.map(matchOf).map(({ id, claim }) => `${id} ${claim}`);
  return items
    .filter((_, at) => keys.indexOf(keys[at] ?? '') === at)
    .sort((a, b) => matchOf(b).score - matchOf(a).score);
}
