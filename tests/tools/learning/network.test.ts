import { expect, test } from 'vitest';
import { findCentres } from '../../../tools/learning/k-means.ts';
import { fitNetwork } from '../../../tools/learning/network/fit-network.ts';
import {
  blend,
  compare,
  dense,
  evenRanges,
  hidden,
  join,
  normalise,
  reshape,
} from '../../../tools/learning/network/layers.ts';
import { convolve, project, recur } from '../../../tools/learning/network/sequences.ts';
import { createTape, stack, type Tape } from '../../../tools/learning/network/tape.ts';
import { createRandom } from '../../../tools/learning/random.ts';
import { fitSparseLogistic, logitOf } from '../../../tools/learning/sparse-logistic.ts';
import { dot, sigmoid, toUnit } from '../../../tools/learning/vectors.ts';

test.each([1, 2, 3])('the gradient of every layer agrees with a finite difference (seed %i)', async (seed) => {
  const random = createRandom(seed);
  const noise = (length: number) => new Float32Array(length).map(() => 2 * random() - 1);
  const texts: any[] = [1, 4, 7].map((count) => ({
    tokens: new Array(count).fill({}),
    states: Int8Array.from(noise(6 * count), (value) => 30 * value),
  }));
  const weights = new Map<string, any>();
  const weight = (name: string, rows: number, columns: number) => {
    if (!weights.has(name))
      weights.set(name, { rows, columns, data: noise(rows * columns), slope: new Float32Array(rows * columns) });
    return weights.get(name);
  };
  const mix = noise(3 * 12);
  async function run() {
    const tape = await createTape({ weight });
    const text = await project(tape, 'tokens', texts, { width: 4, dropout: 0 });
    const experts = join(tape, [
      await convolve(tape, 'window', text, 3, 4),
      await recur(tape, 'forwards', text, 1, 4),
      await recur(tape, 'backwards', text, -1, 4),
    ]);
    const pooled = blend(tape, await dense(tape, 'attention', text.tokens, 1), text.tokens, text.ranges);
    const [keys, ranges] = [reshape(experts, 4), evenRanges(3, 3)];
    const attended = blend(tape, compare(tape, pooled, keys, ranges, 0.5), keys, ranges);
    const output = join(tape, [attended, normalise(tape, pooled), await hidden(tape, 'hidden', experts, 4)]);
    output.slope.set(mix);
    return { tape, loss: dot(output.data, mix) };
  }
  await (await run()).tape.backward();

  const STEP = 1e-3;
  expect(weights.size).toBe(16);
  for (const [name, { data, slope }] of weights) {
    const [start, direction] = [data.slice(), toUnit(noise(data.length))];
    const lossAt = async (step: number) => {
      data.set(start.map((value: number, at: number) => value + step * direction[at]));
      return (await run()).loss;
    };
    const difference = ((await lossAt(STEP)) - (await lossAt(-STEP))) / (2 * STEP);
    data.set(start);
    expect(Math.abs(difference - dot(slope, direction)), name).toBeLessThan(0.01 + 0.02 * Math.abs(difference));
  }
});

test('a network learns what no line separates, and the same seed gives the same weights', async () => {
  const points = [0, 1, 2, 3].map((at) => ({ input: [at & 1 ? 1 : -1, at & 2 ? 1 : -1], truth: Number(at % 3 > 0) }));
  let errors: number[] = [];
  async function run(tape: Tape, batch: typeof points) {
    const output = await dense(tape, 'out', await hidden(tape, 'in', stack(batch.map(({ input }) => input)), 8), 1);
    errors = batch.map(({ truth }, row) => sigmoid(output.data[row]) - truth);
    output.slope.set(errors);
  }
  const schedule = { epochs: 100, rate: 0.1, weightDecay: 0, seed: 1 };
  expect(await fitNetwork(points, run, schedule)).toEqual(await fitNetwork(points, run, schedule));
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.2);
});

test('a logistic regression finds the odds of a feature, dense or hashed', () => {
  const labels = Array.from({ length: 400 }, (_, at) => (at % 2 ? at % 10 !== 1 : at % 10 === 0));
  const kinds = [
    (at: number) => ({ dense: Float32Array.of(at % 2, 1), hashes: new Uint32Array() }),
    (at: number) => ({ dense: new Float32Array(), hashes: Uint32Array.of(at % 2) }),
  ];
  for (const rowOf of kinds) {
    const weights = fitSparseLogistic(
      labels.map((_, at) => rowOf(at)),
      labels,
      8,
      0.3,
    );
    // The penalty on weights draws both towards a half.
    expect(Math.abs(sigmoid(logitOf(weights, rowOf(1))) - 0.8)).toBeLessThan(0.07);
    expect(Math.abs(sigmoid(logitOf(weights, rowOf(0))) - 0.2)).toBeLessThan(0.07);
  }
});

test('k-means finds two directions, and no more centres than there are distinct vectors', async () => {
  const vectors = [
    [1, 0.1],
    [1, -0.1],
    [0.1, 1],
    [-0.1, 1],
  ].map((pair) => toUnit(Float32Array.from(pair)));
  const centres = await findCentres(vectors, 2, createRandom(1));
  expect(centres.map((centre) => [...centre].map(Math.round).join()).sort()).toEqual(['0,1', '1,0']);
  expect(await findCentres([vectors[0], vectors[0]], 5, createRandom(1))).toHaveLength(1);
});
