import type { Rank } from '../../../domain/encoder.ts';
import { scoreTrees } from '../../learning/lambda-mart.ts';
import { dot } from '../../learning/vectors.ts';
import { WINDOW } from './entry.ts';
import { type Candidate, type Found, rankingFeatures } from './find-candidates.ts';
import { nearestWindow } from './read-query.ts';
import type { Ranker } from './weights.ts';

export interface Ranked extends Candidate {
  merit: number;
}

export type Scored = Ranked & { score: number };

/** The cross-encoder reads only the few that could still come first. */
const CONTENDERS = { most: 5, behind: 3 };
/** An ordinary sentence, which nothing comes near, is spared it. */
const WORTH_READING = 0.03;

const byMerit = (a: Ranked, b: Ranked) => b.merit - a.merit;

export async function rankCandidates(found: Found, ranker: Ranker, rank: Rank): Promise<Scored[]> {
  const first = rankByFeatures(found, ranker);
  const plain = withScores(first, ranker.plain);
  if (!ranker.crossEncoder || (plain[0]?.score ?? 0) < WORTH_READING) return plain;
  const read = await readContenders(found, first, rank);
  return read.length ? withScores(rerank(first, read, ranker.crossEncoder), ranker.full) : plain;
}

export function rankByFeatures(found: Found, ranker: Ranker): Ranked[] {
  const features = rankingFeatures(found, found.space === ranker.embedder ? ranker.adapter : undefined);
  return found.candidates
    .map((candidate, at) => {
      const own = features[at] as number[];
      return { ...candidate, merit: dot(ranker.blend, own) + scoreTrees(ranker.trees, own) };
    })
    .sort(byMerit);
}

/** The cross-encoder's logits for the head of a ranking; none unless all of it is English. */
export async function readContenders({ query }: Found, ranked: Ranked[], rank: Rank): Promise<number[]> {
  const best = ranked[0]?.merit ?? 0;
  const entries = ranked
    .slice(0, CONTENDERS.most)
    .flatMap(({ merit, entry }) => (merit > best - CONTENDERS.behind ? entry : []));
  if (query.language !== 'en' || entries.some(({ factCheck }) => factCheck.language !== 'en')) return [];
  return Promise.all(
    entries.map(({ factCheck: { claim, title = '', subtitle = '' }, terms }) =>
      rank(nearestWindow(query, terms), `${claim} ${title} ${subtitle}`.trim().slice(0, WINDOW)),
    ),
  );
}

/** Those that were not read stay behind those that were. */
export function rerank(ranked: Ranked[], logits: number[], weight: number): Ranked[] {
  const least = Math.min(...logits);
  return ranked.map((one, at) => ({ ...one, merit: one.merit + weight * (logits[at] ?? least) })).sort(byMerit);
}

/** How good a candidate is, and how far behind the best. The runner-up does not count, since it may be a copy. */
export function scoreFeatures({ merit }: Ranked, best: Ranked): number[] {
  return [1, (merit - 20) / 4, merit - best.merit];
}

function withScores(ranked: Ranked[], weights: number[]): Scored[] {
  return ranked.map((one) => ({
    ...one,
    score: 1 / (1 + Math.exp(-dot(weights, scoreFeatures(one, ranked[0] as Ranked)))),
  }));
}
