import { type Choice, fitChoice } from '../../learning/fit-choice.ts';
import { averagePrecision, fitLambdaMart } from '../../learning/lambda-mart.ts';
import { dot } from '../../learning/vectors.ts';
import { hashOf } from '../../storage/hash.ts';
import type { Adapter } from '../matching/adapter.ts';
import { type Candidate, type Found, rankingFeatures } from '../matching/find-candidates.ts';
import { without } from '../matching/match-text.ts';
import type { MatchModels } from '../matching/ports.ts';
import { type Ranked, rankByFeatures, readContenders, rerank, scoreFeatures } from '../matching/rank-candidates.ts';
import type { Ranker } from '../matching/weights.ts';
import { type AdapterOptions, trainAdapter } from './train-adapter.ts';

/** A text with its candidates, among which are the fact-checks that it repeats. */
export interface Example {
  found: Found;
  match: string[];
  /** Mined from the crowd, so it teaches ranking and not how sure to be. */
  isNoisy?: boolean;
}

export interface RankerOptions {
  /** Undefined trains no adapter. */
  adapter: AdapterOptions | undefined;
  /** What a linear weight stays near when there is little data. */
  prior: Pick<Ranker, 'blend' | 'crossEncoder' | 'plain' | 'full'>;
  rank: MatchModels['rank'];
}

const PENALTY = 0.02;
/** Of each ranking, for the linear weights and the trees; and for calibration. */
const HEAD = { ranking: 12, calibration: 3 };
const ENOUGH_CLEAN = 30;

export const isRight = ({ match }: Example, { entry }: Candidate) => match.includes(entry.factCheck.id);
const halfOf = ({ match }: Example) => Number.parseInt(hashOf(['half', match[0]]).slice(0, 2), 16) % 2;

export function precisionOf(example: Example, ranked: Candidate[]): number {
  return averagePrecision(
    ranked.map((one) => isRight(example, one)),
    example.match.length,
  );
}

/** The adapter, then the blend and LambdaMART, then the cross-encoder's weight, then the calibration. */
export async function trainRanker(examples: Example[], { adapter: how, prior, rank }: RankerOptions): Promise<Ranker> {
  const start = { format: 1 as const, embedder: examples[0]?.found.space ?? '', ...prior, trees: [] };
  // The later stages must see the adapter as it does on texts that it never saw, so each half is read by the other's.
  const crossed = how
    ? [1, 0].map((half) =>
        fitAdapter(
          examples.filter((one) => halfOf(one) === half),
          how,
        ),
      )
    : [];
  const sumOver = (adapters: typeof crossed) =>
    examples.reduce(
      (sum, one) => sum + precisionOf(one, rankByFeatures(one.found, { ...start, adapter: adapters[halfOf(one)] })),
      0,
    );
  const adapters = how && sumOver(crossed) > sumOver([]) ? crossed : [];

  const lists = examples.map((example) => {
    const features = rankingFeatures(example.found, adapters[halfOf(example)]);
    return example.found.candidates
      .map((one, at) => ({ features: features[at] as number[], isRight: isRight(example, one) }))
      .sort((a, b) => dot(prior.blend, b.features) - dot(prior.blend, a.features))
      .slice(0, HEAD.ranking);
  });
  const blend = fitChoice(
    lists.flatMap((list) => toChoice(list.map((one) => ({ ...one, features: one.features.slice(0, 2) })))),
    PENALTY,
    prior.blend,
  );
  const trees = fitLambdaMart(lists.map((list) => list.map((one) => ({ ...one, base: dot(blend, one.features) }))));

  const clean = examples.filter(({ isNoisy }) => !isNoisy);
  const trusted = new Set(clean.length >= ENOUGH_CLEAN ? clean : examples);
  const hear = async (example: Example, found: Found) => {
    const ranked = rankByFeatures(found, { ...start, blend, trees, adapter: adapters[halfOf(example)] });
    return { example, ranked, logits: await readContenders(found, ranked, rank) };
  };
  const present = await Promise.all(examples.map((one) => hear(one, one.found)));
  const absent = await Promise.all([...trusted].map((one) => hear(one, without(one.found, one.match))));

  const contests = present.flatMap(({ example, ranked, logits }) =>
    toChoice(
      logits.map((logit, at) => {
        const one = ranked[at] as Ranked;
        return { features: [one.merit - (ranked[0] as Ranked).merit, logit], isRight: isRight(example, one) };
      }),
    ),
  );
  const [ofMerit = 1, ofLogit = 0] = fitChoice(contests, 1, [1, prior.crossEncoder]);
  const crossEncoder = Number(Math.max(0, ofLogit / Math.max(0.1, ofMerit)).toFixed(4));

  // Each text is met once with its fact-check in the store and once without.
  const heard = [...present.filter(({ example }) => trusted.has(example)), ...absent];
  const calibrate = (weight: number, from: number[]) => {
    const outcomes = heard.flatMap(({ example, ranked, logits }) => {
      const head = (logits.length ? rerank(ranked, logits, weight) : ranked).slice(0, HEAD.calibration);
      return head.map((one) => ({
        options: [[0, 0, 0], scoreFeatures(one, head[0] as Ranked)],
        right: Number(isRight(example, one)),
      }));
    });
    return fitChoice(outcomes, 1, from).map((value, at) => (at ? Math.max(0, value) : value));
  };
  const adapter = how && adapters.length ? { adapter: fitAdapter(examples, how) } : {};
  return {
    ...start,
    ...adapter,
    blend,
    trees,
    crossEncoder,
    plain: calibrate(0, prior.plain),
    full: calibrate(crossEncoder, prior.full),
  };
}

/** A text whose fact-check is not among its candidates teaches nothing. */
export function fitAdapter(examples: Example[], options: AdapterOptions): Adapter<number[]> {
  const pairs = examples.flatMap((example) =>
    example.found.candidates
      .filter((one) => isRight(example, one))
      .map(({ vector, entry }) => ({
        text: example.found.vector,
        factCheck: vector,
        key: entry.factCheck.id,
        label: 1,
      })),
  );
  return trainAdapter(pairs, options);
}

function toChoice(list: { features: number[]; isRight: boolean }[]): Choice[] {
  const right = list.findIndex((one) => one.isRight);
  return right < 0 || list.length < 2 ? [] : [{ options: list.map(({ features }) => features), right }];
}
