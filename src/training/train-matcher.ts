import { z } from 'zod';
import { FactmendError, parseInput } from '../../domain/errors.ts';
import { type MatchPair, matchPairSchema } from '../../domain/match.ts';
import { strictObject } from '../../domain/strict-object.ts';
import { matcherPath } from '../../tools/fact-checks/matching/load-weights.ts';
import type { Matcher } from '../../tools/fact-checks/matching/match-text.ts';
import { rankCandidates } from '../../tools/fact-checks/matching/rank-candidates.ts';
import type { Ranker } from '../../tools/fact-checks/matching/weights.ts';
import { labelDistantly, toExamples } from '../../tools/fact-checks/training/to-examples.ts';
import { precisionOf, trainRanker } from '../../tools/fact-checks/training/train-ranker.ts';
import { foldOf } from '../../tools/judging/training/folds.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { prepareWeightsFile } from '../../tools/storage/head-store.ts';
import type { FactmendOptions } from '../create-factmend.ts';
import { openEncoders } from '../open-encoders.ts';
import { openFactChecks } from '../open-fact-checks.ts';
import { openOutside } from '../open-outside.ts';
import { resolveSettings } from '../resolve-settings.ts';

const share = z.number().min(0).max(1);
const methodSchema = strictObject({
  /** False fits only the trees, the weights and the calibration. Even when true, it is kept only if it helps. */
  adapter: z.boolean().default(true),
  batching: z.enum(['neighbours', 'random']).default('neighbours'),
  normalise: z.enum(['l2', 'min-max']).default('l2'),
  contrastive: share.default(1),
  selfAdaptive: z.boolean().default(false),
  epochs: z.int().min(1).max(100).default(6),
  /** The least Jaccard overlap at which a noisy pair is kept. */
  overlap: share.default(0.1),
});

export const USUAL_METHOD = methodSchema.parse({});

export type TrainMatcherOptions = FactmendOptions & {
  /** A name, or a file. */
  saveAs: string;
  method?: z.input<typeof methodSchema>;
};

export interface MatcherTraining {
  file: string;
  /** `dropped` are the noisy pairs with too little overlap. */
  pairs: Record<'learned' | 'heldOut' | 'dropped', number>;
  hasAdapter: boolean;
  /** MAP@5 on the held-out pairs, with the shipped weights and with the new ones. */
  before: number;
  after: number;
}

const FEWEST = 20;

/** Fits the ranking of the fact-checks in the store. The pairs of a quarter of them are held out, to measure it. */
export async function trainMatcher(
  given: MatchPair[],
  { saveAs, method = {}, onProgress, ...options }: TrainMatcherOptions,
) {
  const pairs = parseInput(z.array(matchPairSchema), given, 'pairs');
  const how = parseInput(methodSchema, method, 'method');
  const settings = { ...resolveSettings(options), matcher: undefined };
  const file = matcherPath(settings.home, parseInput(z.string().min(1), saveAs, 'name'));
  const save = await prepareWeightsFile(file, 'matcher', (content) => 'trees' in content);
  const encoders = openEncoders(settings, onProgress);
  const store = openFactChecks(settings, encoders, openOutside(settings));
  try {
    const { ranker, ...training } = await fitRanker(pairs, await (await store.search()).open(false), how);
    await save(ranker);
    return { file, ...training } satisfies MatcherTraining;
  } finally {
    encoders.close();
    await store.close();
  }
}

async function fitRanker(pairs: z.output<typeof matchPairSchema>[], matcher: Matcher, how: typeof USUAL_METHOD) {
  const { index, models, weights } = matcher;
  const named = groupBy(
    index.entries.flatMap(({ factCheck: { id, url } }) => [id, url].map((name) => ({ name, id }))),
    ({ name }) => name,
  );
  const posts = pairs.map(({ text, match, noisy }, at) => {
    const unknown = noisy ? undefined : match.find((name) => !named.has(name));
    if (unknown !== undefined) {
      const fix = 'Add it with `factmend fact-checks add`, or leave the pair out.';
      throw new FactmendError('invalid-input', `Pair ${at + 1} names "${unknown}", which is not in the store. ${fix}`);
    }
    return { text, noisy, match: [...new Set(match.flatMap((name) => named.get(name)?.map(({ id }) => id) ?? []))] };
  });
  const [clean, noisy] = [posts.filter((post) => !post.noisy), posts.filter((post) => post.noisy)];
  const kept = labelDistantly(noisy, index, how.overlap);
  const examples = [
    ...(await toExamples(clean, matcher)),
    ...(await toExamples(kept, matcher)).map((one) => ({ ...one, isNoisy: true })),
  ];
  const split = groupBy(examples, ({ match: [group] }) => foldOf({ group, request: { text: '' } } as never) === 0);
  const [heldOut = [], learned = []] = [split.get(true), split.get(false)];
  if (learned.length < FEWEST || !heldOut.length) {
    const cause = `There are ${learned.length} pairs to learn from and ${heldOut.length} to measure with`;
    throw new FactmendError('invalid-input', `${cause}. Give at least ${2 * FEWEST}, of many fact-checks.`);
  }

  const { blend, crossEncoder, plain, full } = weights.ranker;
  const prior = { blend, crossEncoder, plain, full };
  const ranker = await trainRanker(learned, { adapter: how.adapter ? how : undefined, prior, rank: models.rank });
  const measure = async (tried: Ranker) => {
    const each = heldOut.map(async (one) => precisionOf(one, await rankCandidates(one.found, tried, models.rank)));
    return (await Promise.all(each)).reduce((sum, precision) => sum + precision) / heldOut.length;
  };
  const counts = { learned: learned.length, heldOut: heldOut.length, dropped: noisy.length - kept.length };
  return {
    ranker,
    pairs: counts,
    hasAdapter: Boolean(ranker.adapter),
    before: await measure(weights.ranker),
    after: await measure(ranker),
  };
}
