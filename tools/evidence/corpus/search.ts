import type { FoundDocument } from '../../../domain/corpus.ts';
import type { EvidenceQuery } from '../../../domain/evidence.ts';
import type { Tables } from '../../storage/tables.ts';
import { rarity } from '../passage-index.ts';
import { termsOfChunk } from './chunks.ts';
import type { CollectionRow } from './collections.ts';
import { findNamed, type Named } from './find-named.ts';
import { collectionTerm } from './index-terms.ts';
import { type CountedTerm, matchChunks } from './match-chunks.ts';
import { addRedirects, readChunks, type StoredChunk } from './read-chunks.ts';
import { type QueryTerm, readQuery } from './read-query.ts';

export interface SearchScope {
  all: CollectionRow[];
  chosen: CollectionRow[];
  /** The most documents to find by their text, beside those found by name. */
  limit: number;
}

const MAX_NAMED = 6;
const CHUNKS_PER_DOCUMENT = 4;
/** The likeliest subjects give more, among which the ranking model may find the claim in other words. */
const LEADING = { documents: 3, chunks: 12 };
/** How many chunks are read and scored in full, for each document that is wanted. */
const CANDIDATES_PER_DOCUMENT = 5;
const SPREAD = 8;
const MAX_TERMS = 96;
/** BM25's usual constants, and the terms in a full chunk. */
const [K1, B, USUAL_LENGTH] = [0.9, 0.4, 50];

/** The documents that the query names, then those whose text matches it best. */
export async function searchCorpus(tables: Tables, query: EvidenceQuery, scope: SearchScope): Promise<FoundDocument[]> {
  const { all, chosen, limit } = scope;
  const { terms, mentions } = readQuery(query);
  const counted = await countTerms(tables, terms.slice(0, MAX_TERMS), sumChunks(all));
  const ids = chosen.map(({ id }) => id);
  const named = await findNamed(tables, mentions, ids, (term) => counted.get(term)?.rarity ?? 0);
  const present = [...counted.values()].filter(({ count }) => count > 0);
  const matches = await matchChunks(tables, present, named, {
    terms: chosen.length < all.length ? ids.map(collectionTerm) : [],
    chunks: sumChunks(chosen),
  });

  const shortlisted = shortlistNamed(named, matches);
  const candidates = new Set([
    ...shortlisted.flatMap(({ best, first }) => [first, ...best]),
    ...(await spreadOut(tables, matches, limit * CANDIDATES_PER_DOCUMENT)),
  ]);
  const chunks = (await readChunks(tables, [...candidates], chosen))
    .map((chunk) => ({ ...chunk, score: scoreChunk(chunk, present) }))
    .sort((a, b) => b.score - a.score || a.id - b.id);

  const found = [...new Set(chunks.map(({ document }) => document))].map((document) => {
    const own = chunks.filter((chunk) => chunk.document === document);
    const name = shortlisted.find(({ id }) => id === document.id);
    const kept = own.filter((_, rank) => name || rank < CHUNKS_PER_DOCUMENT);
    return { document, name, score: own[0]?.score ?? 0, kept: kept.sort((a, b) => a.id - b.id) };
  });
  const byName = found
    .filter(({ name }) => name)
    .sort((a, b) => b.score + (b.name?.weight ?? 0) - (a.score + (a.name?.weight ?? 0)))
    .slice(0, MAX_NAMED);
  const byText = found.filter((one) => !byName.includes(one)).slice(0, limit);
  const best = [...byName, ...byText];
  for (const { document } of best) await addRedirects(tables, document);
  // The opening shows what the rest is about.
  const cut = best.flatMap(({ document, kept }) => (kept[0]?.id === document.first ? [] : document));
  const firsts = cut.map(({ first }) => first);
  const openings = cut.length ? await readChunks(tables, firsts, chosen, cut) : [];
  return best.map(({ document, name, score, kept }) => {
    const opening = openings.filter((chunk) => chunk.document === document);
    const passages = [...opening, ...kept].flatMap((chunk) => chunk.passages);
    return { origin: document.origin, collection: document.collection.name, named: name?.mention, score, passages };
  });
}

async function countTerms(tables: Tables, terms: QueryTerm[], total: number): Promise<Map<QueryTerm, CountedTerm>> {
  const rows = await tables.all<{ term: string; doc: number }>(
    'SELECT term, doc FROM vocabulary WHERE term = ANY(?)',
    terms.flatMap(({ forms }) => forms),
  );
  const countOf = (form: string) => rows.find(({ term }) => term === form)?.doc ?? 0;
  return new Map(
    terms.map((term) => {
      const counts = term.forms.map(countOf);
      const count = Math.min(
        total,
        counts.reduce((a, b) => a + b),
      );
      return [term, { ...term, forms: term.forms.filter((_, at) => counts[at]), count, rarity: rarity(count, total) }];
    }),
  );
}

/** Namesakes are told apart by how well their text matches. */
function shortlistNamed(named: Named[], matches: Map<number, number>) {
  return named
    .map((document) => {
      const own = new Map<number, number>();
      for (let id = document.first; id < document.first + document.chunks; id++) own.set(id, matches.get(id) ?? 0);
      const best = bestOf(own, LEADING.chunks);
      return { ...document, best, score: document.weight + (own.get(best[0] ?? 0) ?? 0) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NAMED + 2)
    .map((one, at) => (at < LEADING.documents ? one : { ...one, best: one.best.slice(0, CHUNKS_PER_DOCUMENT) }));
}

/** The best chunks, but so few of each document that a long one cannot crowd out another that disagrees with it. */
async function spreadOut(tables: Tables, matches: Map<number, number>, count: number): Promise<number[]> {
  const best = bestOf(matches, count * SPREAD);
  const rows = await tables.all<{ id: number; document: number }>(
    'SELECT id, document FROM chunks WHERE id = ANY(?)',
    best,
  );
  const documentOf = new Map(rows.map(({ id, document }) => [id, document]));
  const taken = new Map<number | undefined, number>();
  return best
    .filter((id) => {
      const document = documentOf.get(id);
      const before = taken.get(document) ?? 0;
      taken.set(document, before + 1);
      return before < 2 * CHUNKS_PER_DOCUMENT;
    })
    .slice(0, count);
}

/** The ids with the highest scores; of equals, the first in the corpus. */
function bestOf(scores: Map<number, number>, count: number): number[] {
  const least = Float64Array.from(scores.values()).sort().at(-count) ?? 0;
  const leaders: [number, number][] = [];
  for (const [id, score] of scores) if (score >= least) leaders.push([id, score]);
  return leaders
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, count)
    .map(([id]) => id);
}

function scoreChunk({ passages, document }: StoredChunk, terms: CountedTerm[]): number {
  const held = termsOfChunk(passages, document.origin.title, document.language);
  const damping = K1 * (1 - B + (B * held.length) / USUAL_LENGTH);
  return terms.reduce((sum, { forms, rarity, weight }) => {
    const times = held.filter((term) => forms.includes(term)).length;
    return sum + (weight * rarity * times * (K1 + 1)) / (times + damping);
  }, 0);
}

function sumChunks(collections: CollectionRow[]): number {
  return collections.reduce((sum, { chunks }) => sum + chunks, 0);
}
