import { createAdam } from '../../learning/adam.ts';
import { createRandom, shuffled } from '../../learning/random.ts';
import { addScaled, dot } from '../../learning/vectors.ts';
import { type Adapter, adapt } from '../matching/adapter.ts';
import { toUnit } from '../matching/entry.ts';
import { batchSoftmax, type Normalisation } from './batch-softmax.ts';

export interface VectorPair {
  text: Float32Array;
  factCheck: Float32Array;
  /** Pairs of one fact-check are not each other's negatives. */
  key: string;
  /** How far it is believed, from 0 to 1. At 0 it only stands in the denominators. */
  label: number;
}

export interface AdapterOptions {
  batching: 'neighbours' | 'random';
  normalise: Normalisation;
  /** The share of the contrastive loss; the rest is the squared error of each pair's cosine. */
  contrastive: number;
  /** Lets the model's own belief correct the labels as it learns. */
  selfAdaptive: boolean;
  epochs: number;
}

const RANK = 16;
const BATCH = 32;
const GROUP = 4;
/** Neighbours are sought among so many, which keeps an epoch linear in the pairs. */
const POOL = 512;
const [RATE, DECAY] = [2e-3, 1];
const SELF_ADAPTIVE = { afterEpochs: 2, momentum: 0.9 };

export function trainAdapter(given: VectorPair[], options: AdapterOptions): Adapter<number[]> {
  const random = createRandom(1);
  const width = given[0]?.text.length ?? 0;
  const matrix = (scale: number) => {
    const values = Float32Array.from({ length: RANK * width }, () => scale * (random() - 0.5));
    const { gradient, step } = createAdam(values, DECAY);
    const rowsOf = (all: Float32Array) =>
      Array.from({ length: RANK }, (_, at) => all.subarray(at * width, (at + 1) * width));
    return { rows: rowsOf(values), slopes: rowsOf(gradient), step };
  };
  // With `up` at zero, training starts from the embedder as it is.
  const [down, up] = [matrix(Math.sqrt(12 / width)), matrix(0)];
  const adapter = { down: down.rows, up: up.rows };
  const pairs = given.map((pair) => ({ ...pair }));

  for (let epoch = 0; epoch < options.epochs; epoch++) {
    const drawn = shuffled(pairs, random);
    const order = options.batching === 'random' ? drawn : groupNeighbours(drawn, adapter);
    for (let start = 0; start < order.length; start += BATCH) {
      const batch = order.slice(start, start + BATCH);
      const sides = (['text', 'factCheck'] as const).map((side) =>
        batch.map((pair) => ({ input: pair[side], ...adapt(adapter, pair[side]) })),
      );
      const [texts = [], factChecks = []] = sides.map((side) => side.map(({ adapted }) => adapted));
      if (options.selfAdaptive && epoch >= SELF_ADAPTIVE.afterEpochs) {
        for (const [at, pair] of batch.entries()) {
          const belief = dot(toUnit(texts[at] ?? []), toUnit(factChecks[at] ?? []));
          if (pair.label)
            pair.label = SELF_ADAPTIVE.momentum * pair.label + (1 - SELF_ADAPTIVE.momentum) * Math.max(0, belief);
        }
      }
      const slopes = batchSoftmax(texts, factChecks, batch, options).slopes.flat();
      for (const [at, { input, hidden }] of sides.flat().entries()) {
        const slope = slopes[at] as Float32Array;
        for (const [unit, row] of up.rows.entries()) {
          addScaled(down.slopes[unit] as Float32Array, input, dot(row, slope));
          addScaled(up.slopes[unit] as Float32Array, slope, hidden[unit] as number);
        }
      }
      for (const { step } of [down, up]) step(RATE * (1 - epoch / options.epochs));
    }
  }
  const rounded = (rows: Float32Array[]) => rows.map((row) => Array.from(row, (value) => Number(value.toFixed(4))));
  return { down: rounded(down.rows), up: rounded(up.rows) };
}

/** Puts each unused pair beside its nearest unused ones, as the adapter now sees them, so that a batch is hard. */
function groupNeighbours(pairs: VectorPair[], adapter: Adapter): VectorPair[] {
  const order: VectorPair[] = [];
  for (let start = 0; start < pairs.length; start += POOL) {
    let unused = pairs
      .slice(start, start + POOL)
      .map((pair) => ({ pair, vector: toUnit(adapt(adapter, pair.text).adapted) }));
    for (let [seed] = unused; seed; [seed] = unused) {
      const { vector } = seed;
      const nearest = unused
        .map((one) => ({ one, cosine: dot(one.vector, vector) }))
        .sort((a, b) => b.cosine - a.cosine);
      const group = nearest.slice(0, GROUP).map(({ one }) => one);
      order.push(...group.map(({ pair }) => pair));
      unused = unused.filter((one) => !group.includes(one));
    }
  }
  // The last groups are leftovers, and so the easiest.
  return order.reverse();
}
