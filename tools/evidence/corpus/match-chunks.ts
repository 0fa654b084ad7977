import type { Tables } from '../../storage/tables.ts';
import { BUDGET, type Condition, findHolders } from './find-holders.ts';
import type { Named } from './find-named.ts';
import type { QueryTerm } from './read-query.ts';

export interface CountedTerm extends QueryTerm {
  /** How many chunks hold it. */
  count: number;
  rarity: number;
}

export interface Scope {
  /** One of these terms is in each chunk that may be found; empty when any may. */
  terms: string[];
  chunks: number;
}

const MAX_COMMON_TERMS = 6;
const MAX_LONG_DOCUMENTS = 6;

/**
 * Sums, for each chunk, the rarity of the terms that it holds. Rare terms bring chunks in. Common ones only add to
 * those, and to the chunks of named documents.
 */
export async function matchChunks(
  tables: Tables,
  terms: CountedTerm[],
  named: Named[],
  scope: Scope,
): Promise<Map<number, number>> {
  const match = (condition: Condition, range?: [number, number]) =>
    findHolders(tables, scope.terms.length ? { all: [condition, { any: scope.terms }] } : condition, range);
  const scores = new Map<number, number>();
  const credit = (ids: Iterable<number>, { rarity, weight }: CountedTerm) => {
    for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + rarity * weight);
  };

  const rare: string[] = [];
  const common: CountedTerm[] = [];
  let left = BUDGET;
  for (const term of terms.toSorted((a, b) => a.count / a.weight - b.count / b.weight)) {
    if (Math.min(term.count, scope.chunks) > left) {
      common.push(term);
      continue;
    }
    const ids = await match({ any: term.forms });
    if (ids.length) rare.push(...term.forms);
    left -= ids.length;
    credit(ids, term);
  }

  const [first, second = first] = common;
  if (!first || !second) return scores;
  // Where the rare terms find little, chunks with both of the next two are worth a look.
  const pair = { all: [{ any: first.forms }, { any: second.forms }] };
  const brought = { any: [...rare, ...(rare.length && left <= BUDGET / 2 ? [] : [pair])] };
  const long = named.filter(({ chunks }) => chunks > 2).slice(0, MAX_LONG_DOCUMENTS);
  for (const term of common.slice(0, MAX_COMMON_TERMS)) {
    const ids = new Set(await match({ all: [{ any: term.forms }, brought] }));
    for (const { first, chunks } of long) {
      for (const id of await match({ any: term.forms }, [first, first + chunks])) ids.add(id);
    }
    credit(ids, term);
  }
  return scores;
}
