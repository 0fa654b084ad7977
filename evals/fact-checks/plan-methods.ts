import { USUAL_METHOD } from '../../src/training/train-matcher.ts';
import { loadWeights } from '../../tools/fact-checks/matching/load-weights.ts';
import { rankByFeatures } from '../../tools/fact-checks/matching/rank-candidates.ts';
import { labelDistantly, toExamples } from '../../tools/fact-checks/training/to-examples.ts';
import type { AdapterOptions } from '../../tools/fact-checks/training/train-adapter.ts';
import { type Example, fitAdapter, precisionOf } from '../../tools/fact-checks/training/train-ranker.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { loadClefTweets, loadPolitifact, loadSnopes } from '../sets/fact-checks.ts';
import { type Figures, inSplit, renderFigures, withBench } from './open-bench.ts';

/** What each way of training the adapter adds to the embedding alone, on the held-out tweets. */
export function planMethods({ data }: EvalFlags): Job {
  const [snopes, tweets, politifact] = [loadSnopes(data), loadClefTweets(data), loadPolitifact(data)];
  return ({ settings }) =>
    withBench(settings, async ({ models, indexOf, settings }) => {
      const index = await indexOf(snopes);
      const part = (split: 'tuning' | 'held-out') =>
        toExamples(
          tweets.filter(({ match }) => inSplit(split, match[0])),
          { index, models },
        );
      const [clean, heldOut] = [await part('tuning'), await part('held-out')];
      // Only the pairs' vectors are needed, so the articles are their own index.
      const articles = await indexOf(politifact.factChecks);
      const mined = await toExamples(politifact.posts, { index: articles, models });
      const kept = mined.filter(
        (_, at) => labelDistantly(politifact.posts.slice(at, at + 1), articles, USUAL_METHOD.overlap).length,
      );
      const trials: Record<string, [Example[], Partial<AdapterOptions>] | []> = {
        'no adapter': [],
        'CheckThat!, neighbours in a batch': [clean, {}],
        'CheckThat!, random batches': [clean, { batching: 'random' }],
        'CheckThat!, min-max': [clean, { normalise: 'min-max' }],
        'CheckThat!, 0.1 contrastive and 0.9 squared error': [clean, { contrastive: 0.1 }],
        'PolitiFact replies, all': [mined, {}],
        'PolitiFact replies, all, self-adaptive': [mined, { selfAdaptive: true }],
        'PolitiFact replies, distantly labelled': [kept, {}],
        'PolitiFact replies, both': [kept, { selfAdaptive: true }],
      };
      const alone = {
        ...loadWeights(settings).ranker,
        embedder: heldOut[0]?.found.space ?? '',
        blend: [1, 0],
        trees: [],
      };
      const figures: Figures = {};
      for (const [name, [examples, options]] of Object.entries(trials)) {
        const adapter = examples && fitAdapter(examples, { ...USUAL_METHOD, ...options });
        figures[name] = heldOut.map((one) => precisionOf(one, rankByFeatures(one.found, { ...alone, adapter })));
      }
      return renderFigures('fact-check-methods, MAP@5 of the embedding alone', figures);
    });
}
