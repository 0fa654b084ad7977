import type { Match } from '../../../domain/fact-check.ts';
import type { Index } from './create-index.ts';
import type { Entry } from './entry.ts';
import { type Found, findCandidates } from './find-candidates.ts';
import type { MatchModels } from './ports.ts';
import { rankCandidates } from './rank-candidates.ts';
import { readQuery } from './read-query.ts';
import { relate } from './relate.ts';
import type { MatchWeights } from './weights.ts';

export interface Matcher {
  index: Index;
  models: MatchModels;
  weights: MatchWeights;
}

export async function findFor(
  { index, models }: Omit<Matcher, 'weights'>,
  { text, language, ...options }: { text: string; language: string; limit?: number; extra?: Entry[] },
): Promise<Found> {
  // A store that only one of the embedders has read is searched with that one, whatever the text's language.
  const [stored = language] = [...index.languages]
    .filter((one) => (one === 'en') === (language === 'en'))
    .concat(...index.languages);
  const embedder = await models.embedderFor(options.extra?.length ? language : stored);
  return findCandidates(index, readQuery(text, language), embedder, options);
}

/** As if the store lacked these fact-checks. */
export function without(found: Found, ids: string[]): Found {
  return { ...found, candidates: found.candidates.filter(({ entry }) => !ids.includes(entry.factCheck.id)) };
}

/** The best `limit` candidates, however weak. */
export async function bestMatches({ models, weights }: Matcher, found: Found, limit: number): Promise<Match[]> {
  const ranked = await rankCandidates(found, weights.ranker, models.rank);
  return Promise.all(
    ranked.slice(0, limit).map(async (one) => ({
      ...one.entry.factCheck,
      score: Number(one.score.toPrecision(4)),
      relation: await relate(found.query, one, weights.relation, models),
    })),
  );
}
