import type { Entry } from './entry.ts';

export type Index = ReturnType<typeof createIndex>;

const BM25 = { saturation: 1.2, lengthShare: 0.75 };
/** A smaller store is taken for a sample of one this large, so that scores mean the same in both. */
const TYPICAL_SIZE = 10_000;

/** An inverted index and the vectors, in memory. Every search is exact. */
export function createIndex(entries: Entry[]) {
  /** For each term: an entry, the term's count in it, the next entry… */
  const postings = new Map<string, number[]>();
  const lengths = new Float32Array(entries.length);
  const vectorLengths = new Float32Array(entries.length);
  for (const [at, { terms, embedding }] of entries.entries()) {
    const all = terms.join(' ').split(' ');
    for (const term of all) {
      const list = postings.get(term);
      if (!list) postings.set(term, [at, 1]);
      else if (list[list.length - 2] === at) (list[list.length - 1] as number)++;
      else list.push(at, 1);
    }
    lengths[at] = all.length;
    if (embedding) vectorLengths[at] = Math.sqrt(product(embedding.vector, embedding.vector));
  }
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / entries.length || 1;
  const size = Math.max(entries.length, TYPICAL_SIZE);

  /** Inverse document frequency, from 0 to 1. */
  const rarity = (term: string) => 1 - Math.log(1 + (postings.get(term)?.length ?? 0) / 2) / Math.log(size + 2);

  function best(scores: Float32Array, count: number): Entry[] {
    const top: number[] = [];
    let floor = 0;
    for (let at = 0; at < scores.length; at++) {
      const score = scores[at] as number;
      if (score <= floor) continue;
      top.splice(top.findLastIndex((other) => (scores[other] as number) >= score) + 1, 0, at);
      if (top.length > count) floor = scores[top.pop() as number] as number;
    }
    return top.map((at) => entries[at] as Entry);
  }

  return {
    entries,
    languages: new Set(entries.map(({ factCheck }) => factCheck.language)),
    rarity,
    /** By BM25 over claim, title and subtitle. */
    byWords(terms: string[], count: number): Entry[] {
      const scores = new Float32Array(entries.length);
      for (const term of new Set(terms)) {
        const [list = [], weight] = [postings.get(term), rarity(term)];
        for (let next = 0; next < list.length; next += 2) {
          const at = list[next] as number;
          const share = saturate(list[next + 1] as number, (lengths[at] as number) / meanLength);
          scores[at] = (scores[at] as number) + weight * share;
        }
      }
      return best(scores, count);
    },
    byMeaning(space: string, query: Float32Array, count: number): Entry[] {
      const levels = Int8Array.from(query, (value) => Math.max(-127, Math.min(127, Math.round(value * 500))));
      const scores = new Float32Array(entries.length);
      for (let at = 0; at < entries.length; at++) {
        const { embedding } = entries[at] as Entry;
        // Shifted, so that even the least like has a place.
        if (embedding?.space === space)
          scores[at] = 1000 + product(levels, embedding.vector) / (vectorLengths[at] as number);
      }
      return best(scores, count);
    },
  };
}

/** BM25's credit for a term that a text has `count` times; `length` is 1 for a text of the usual length. */
export function saturate(count: number, length: number): number {
  return count / (count + BM25.saturation * (1 - BM25.lengthShare + BM25.lengthShare * length));
}

/** For one type of array only, which keeps the hottest loop in machine integers. */
function product(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum = (sum + (a[at] as number) * (b[at] as number)) | 0;
  return sum;
}
