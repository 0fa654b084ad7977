import { expect, test } from 'vitest';
import { adapt } from '../../../tools/fact-checks/matching/adapter.ts';
import { toUnit } from '../../../tools/fact-checks/matching/entry.ts';
import { batchSoftmax } from '../../../tools/fact-checks/training/batch-softmax.ts';
import { trainAdapter } from '../../../tools/fact-checks/training/train-adapter.ts';
import { fitChoice } from '../../../tools/learning/fit-choice.ts';
import { averagePrecision, fitLambdaMart, scoreTrees } from '../../../tools/learning/lambda-mart.ts';
import { createRandom } from '../../../tools/learning/random.ts';
import { dot } from '../../../tools/learning/vectors.ts';

const random = createRandom(3);
const vector = (width: number, scale = 1) => Array.from({ length: width }, () => scale * (random() - 0.5));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

test.each([1, 0.3])('the slopes of the loss are its derivative, with %d of it contrastive', (contrastive) => {
  const sides = [0, 1].map(() => [0, 1, 2].map(() => Float32Array.from(vector(5))));
  const pairs = [1, 0.5, 0].map((label, at) => ({ key: String(at), label }));
  const run = () => batchSoftmax(sides[0], sides[1], pairs, { normalise: 'l2', contrastive });
  const { loss, slopes } = run();
  for (const side of [0, 1]) {
    sides[side][1][2] += 1e-3;
    expect((run().loss - loss) / 1e-3).toBeCloseTo(slopes[side][1][2], 1);
    sides[side][1][2] -= 1e-3;
  }
});

test.each([
  { batching: 'neighbours', normalise: 'l2', selfAdaptive: true },
  { batching: 'random', normalise: 'l2', selfAdaptive: false },
] as const)('an adapter learns to ignore noise: %o', (options) => {
  const pairs = Array.from({ length: 300 }, (_, at) => {
    const meaning = vector(8);
    const [text, factCheck] = [0, 1].map(() => toUnit([...meaning, ...vector(4, 3)]));
    return { text, factCheck, key: String(at), label: 1 };
  });
  const adapter = trainAdapter(pairs.slice(50), { ...options, contrastive: 1, epochs: 20 });
  const through = (raw) => toUnit(adapt(adapter, raw).adapted);
  const likeness = (map) => mean(pairs.slice(0, 50).map(({ text, factCheck }) => dot(map(text), map(factCheck))));
  expect(likeness(through)).toBeGreaterThan(likeness((raw) => raw) + 0.15);
});

test('LambdaMART learns what no single feature tells', () => {
  const lists = Array.from({ length: 500 }, () => {
    const rows = Array.from({ length: 8 }, () => vector(3));
    const best = Math.max(...rows.map(([a, b]) => Math.min(a, b)));
    return rows.map((features) => ({ features, base: 0, isRight: Math.min(features[0], features[1]) === best }));
  });
  const trees = fitLambdaMart(lists.slice(100));
  const precision = (score) =>
    mean(
      lists
        .slice(0, 100)
        .map((list) => averagePrecision(list.toSorted((a, b) => score(b) - score(a)).map((one) => one.isRight))),
    );
  expect(precision(({ features }) => scoreTrees(trees, features))).toBeGreaterThan(
    precision(({ features }) => features[0]) + 0.15,
  );
});

test('a choice between something and nothing is a logistic regression', () => {
  const choices = [1, 1, 1, 0].map((right) => ({ options: [[0], [1]], right }));
  expect(fitChoice(choices, 0)[0]).toBeCloseTo(Math.log(3), 2);
});
