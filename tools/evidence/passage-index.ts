import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import { findTerms } from '../text/words.ts';
import { atOnce, type Pausable } from './in-turns.ts';

/** Up to this many passages go to premise selection, which looks closer than an index can. */
const SHORTLIST = 150;
const CONTEXT_WEIGHT = 0.3;

/** How telling a term is that occurs in `count` of `total` passages. */
export function rarity(count: number, total: number): number {
  return Math.log(1.2 + (total - count + 0.5) / (count + 0.5));
}

/** What the passage stands under: its document's title and its heading. */
export function contextOf({ origin, heading }: Passage): string[] {
  return [...new Set([origin.title ?? '', heading])].filter(Boolean);
}

/** Narrows passages down to a shortlist, in their order. Few enough are all returned, and are never indexed. */
export const createPassageIndex = (passages: Passage[], language: string) => atOnce(indexPassages(passages, language));

export function* indexPassages(passages: Passage[], language: string): Pausable<(query: EvidenceQuery) => Passage[]> {
  if (passages.length <= SHORTLIST) return () => passages;

  const postings = new Map<string, number[]>();
  const contexts = new Map<string, Set<string>>();
  for (const [at, passage] of passages.entries()) {
    const context = contextOf(passage).join(' ');
    const inherited = contexts.get(context) ?? findTerms(context, language);
    contexts.set(context, inherited);
    for (const term of new Set([...findTerms(passage.text, language), ...inherited])) {
      const list = postings.get(term);
      if (list) list.push(at);
      else postings.set(term, [at]);
    }
    yield;
  }

  return ({ statement, topics, question = '' }) => {
    const scores = new Float32Array(passages.length);
    const claimed = findTerms(statement, language);
    const chosen = new Set<number>();
    const terms = [...new Set([...claimed, ...findTerms([...topics, question].join(' '), language)])];
    for (const term of terms) {
      const list = postings.get(term) ?? [];
      const weight = rarity(list.length, passages.length) * (claimed.has(term) ? 1 : CONTEXT_WEIGHT);
      for (const at of list) scores[at] = (scores[at] as number) + weight;
    }
    const byScore = (a: number, b: number) => (scores[b] as number) - (scores[a] as number) || a - b;
    // Each term's best passage comes too, or a word of the source could be taken for an invention.
    for (const term of claimed) {
      const best = postings.get(term)?.reduce((a, b) => (byScore(a, b) <= 0 ? a : b));
      if (best !== undefined) chosen.add(best);
    }
    for (const at of leadersOf(scores, SHORTLIST / 3)) for (const near of [at - 1, at, at + 1]) chosen.add(near);
    // With no word in common, the opening passages are the likeliest to say what the rest is about.
    if (!chosen.size) return passages.slice(0, SHORTLIST / 3);
    return [...chosen].sort((a, b) => a - b).flatMap((at) => passages[at] ?? []);
  };
}

/** The places of the highest scores above `floor`, best first and the earlier of two alike. One pass, since each claim asks. */
export function leadersOf(scores: ArrayLike<number>, count: number, floor = 0): number[] {
  const leaders: number[] = [];
  let least = floor;
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    if (score <= least) continue;
    leaders.splice(leaders.findLastIndex((other) => (scores[other] as number) >= score) + 1, 0, at);
    if (leaders.length > count) leaders.pop();
    if (leaders.length === count) least = scores[leaders[count - 1] as number] as number;
  }
  return leaders;
}
