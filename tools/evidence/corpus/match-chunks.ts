import type { Database } from '../../storage/database.ts';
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

/** How many entries of the index a search reads for its rare terms. It keeps the time level as the corpus grows. */
const BUDGET = 20_000;
const MAX_COMMON_TERMS = 6;
const MAX_LONG_DOCUMENTS = 6;

const MATCHES = `SELECT group_concat(rowid) AS ids FROM (
  SELECT rowid FROM terms WHERE terms MATCH ? AND rowid >= ? AND rowid < ? LIMIT ${BUDGET})`;

/** A term is letters and digits, and is quoted besides, so no text can act as an operator. */
const anyOf = (terms: string[]) => `(${terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(' OR ')})`;

/**
 * Sums, for each chunk, the rarity of the terms that it holds. Rare terms bring chunks in. Common ones only add to
 * those, and to the chunks of named documents.
 */
export function matchChunks(
  database: Database,
  terms: CountedTerm[],
  named: Named[],
  scope: Scope,
): Map<number, number> {
  const within = scope.terms.length ? ` AND ${anyOf(scope.terms)}` : '';
  const match = (expression: string, from = 0, to = Number.MAX_SAFE_INTEGER): number[] =>
    JSON.parse(`[${database.get<{ ids: string | null }>(MATCHES, expression + within, from, to)?.ids ?? ''}]`);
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
    const ids = match(anyOf(term.forms));
    if (ids.length) rare.push(...term.forms);
    left -= ids.length;
    credit(ids, term);
  }

  const [first, second = first] = common;
  if (!first || !second) return scores;
  // Where the rare terms find little, chunks with both of the next two are worth a look.
  const pair = `(${anyOf(first.forms)} AND ${anyOf(second.forms)})`;
  const brought = rare.length ? (left > BUDGET / 2 ? `(${anyOf(rare)} OR ${pair})` : anyOf(rare)) : pair;
  const long = named.filter(({ chunks }) => chunks > 2).slice(0, MAX_LONG_DOCUMENTS);
  for (const term of common.slice(0, MAX_COMMON_TERMS)) {
    const inNamed = long.flatMap(({ first, chunks }) => match(anyOf(term.forms), first, first + chunks));
    credit(new Set([...match(`${anyOf(term.forms)} AND ${brought}`), ...inNamed]), term);
  }
  return scores;
}
