import { addScaled, dot } from '../../learning/vectors.ts';
import { type Adapter, adapt } from './adapter.ts';
import { type Index, saturate } from './create-index.ts';
import { type Entry, embedFactCheck, toUnit } from './entry.ts';
import type { Embedder } from './ports.ts';
import type { Query } from './read-query.ts';

/** A fact-check beside a text. No signal depends on the other candidates. */
export interface Candidate {
  entry: Entry;
  vector: Float32Array;
  /** Between the two embeddings. */
  cosine: number;
  /** Sublinear TF-IDF cosines with the claim, with claim and title, and with all three. */
  lexical: number[];
  bm25: number;
  /** The share of the claim's terms that the text has, by rarity, and of the text's that the fact-check has. */
  claimCover: number;
  textCover: number;
  /** The rarity of the pairs of neighbouring terms that both have. */
  phrases: number;
}

export interface Found {
  query: Query;
  space: string;
  vector: Float32Array;
  candidates: Candidate[];
}

/** How many come by their words, and how many by their meaning. */
const EACH = 25;
/** In terms. */
const USUAL_LENGTH = 28;

/** The first stage. `extra` are from a live source; they, and any entry without a vector, are embedded now. */
export async function findCandidates(
  index: Index,
  query: Query,
  embedder: Embedder,
  { extra = [], limit = 0 }: { extra?: Entry[]; limit?: number } = {},
): Promise<Found> {
  const parts = await Promise.all(query.windows.map(embedder.embed));
  const sum = new Float32Array(parts[0]?.length ?? 0);
  for (const [at, part] of parts.entries()) addScaled(sum, part, query.windows[at]?.length ?? 0);
  const vector = toUnit(sum);
  const count = Math.max(EACH, limit);
  const found = [...index.byWords(query.terms, count), ...index.byMeaning(embedder.space, vector, count)];
  // The feed and Google's API have much in common.
  const isNew = ({ factCheck: { url, claim } }: Entry) =>
    !found.some(({ factCheck }) => factCheck.url === url && factCheck.claim === claim);
  found.push(...extra.filter(isNew));
  const compare = compareWords(query.terms, index.rarity);
  const candidates = [...new Set(found)].map(async (entry) => {
    const { factCheck, embedding } = entry;
    const own = toUnit(
      (embedding?.space === embedder.space ? embedding : await embedFactCheck(factCheck, embedder)).vector,
    );
    return { entry, vector: own, cosine: dot(vector, own), ...compare(entry) };
  });
  return { query, space: embedder.space, vector, candidates: await Promise.all(candidates) };
}

/** What the ranker reads: each score, how far it is behind the best, and the reciprocal of its rank. */
export function rankingFeatures({ vector, candidates }: Found, adapter: Adapter | undefined): number[][] {
  const through = (raw: Float32Array) => (adapter ? toUnit(adapt(adapter, raw).adapted) : raw);
  const query = through(vector);
  const scores = candidates.map((one) => [
    dot(query, through(one.vector)),
    one.bm25,
    ...one.lexical,
    one.claimCover,
    one.phrases,
  ]);
  const columns = scores[0]?.map((_, column) => scores.map((row) => row[column] as number).sort((a, b) => b - a)) ?? [];
  return scores.map((row) => [
    ...row,
    ...row.map((score, column) => score - (columns[column]?.[0] as number)),
    ...row.map((score, column) => 1 / (1 + (columns[column]?.indexOf(score) as number))),
  ]);
}

function compareWords(terms: string[], rarity: Index['rarity']) {
  const weigh = (counts: Map<string, number>) =>
    new Map(Array.from(counts, ([term, count]) => [term, (1 + Math.log(count)) * rarity(term)]));
  const own = weigh(countOf(terms));
  const ownLength = Math.hypot(...own.values()) || 1;
  const pairs = new Set(pairsOf(terms));
  const mass = (some: Iterable<string>) => [...some].reduce((sum, term) => sum + rarity(term), 0);
  const ownMass = mass(own.keys()) || 1;

  return (entry: Entry) => {
    const fields = entry.terms.map((field) => (field ? field.split(' ') : []));
    const views = fields.map((_, last) => countOf(fields.slice(0, last + 1).flat()));
    const [claim, , all] = views as [Map<string, number>, unknown, Map<string, number>];
    const shared = [...own.keys()].filter((term) => all.has(term));
    const lexical = views.map(weigh).map((weights) => {
      const product = shared.reduce((sum, term) => sum + (own.get(term) as number) * (weights.get(term) ?? 0), 0);
      return product / ownLength / (Math.hypot(...weights.values()) || 1);
    });
    const length = fields.flat().length / USUAL_LENGTH;
    const bm25 = shared.reduce((sum, term) => sum + rarity(term) * saturate(all.get(term) as number, length), 0);
    const phrases = [...new Set(fields.flatMap(pairsOf))].filter((pair) => pairs.has(pair));
    return {
      lexical,
      bm25: Math.log1p(bm25) / 2,
      claimCover: mass(shared.filter((term) => claim.has(term))) / (mass(claim.keys()) || 1),
      textCover: mass(shared) / ownMass,
      phrases: Math.log1p(mass(phrases.flatMap((pair) => pair.split(' ')))) / 4,
    };
  };
}

function countOf(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

function pairsOf(terms: string[]): string[] {
  return terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
}
