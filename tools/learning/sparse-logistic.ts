import { createRandom, shuffled } from './random.ts';
import { addScaled, dot, sigmoid } from './vectors.ts';

/** Weights hold one for each `dense` number, then one for each bucket that the `hashes` fall into. */
export interface SparseRow {
  dense: Float32Array;
  hashes: Uint32Array;
}

const EPOCHS = 12;
const HALVINGS = 24;

export function bucketOf(weights: Float32Array, { dense }: SparseRow, hash: number): number {
  return dense.length + (hash % (weights.length - dense.length));
}

/** What each hash of a row counts for, so that a long text is no surer than a short one. */
export const shareOf = ({ hashes }: SparseRow) => 2 / Math.sqrt(hashes.length || 1);

export function logitOf(weights: Float32Array, row: SparseRow): number {
  const hashed = row.hashes.reduce((sum, hash) => sum + (weights[bucketOf(weights, row, hash)] as number), 0);
  return dot(row.dense, weights) + shareOf(row) * hashed;
}

/**
 * Logistic regression by dual coordinate ascent, which needs no learning rate. A higher `cost` fits more closely.
 * A bucket is held back the less, the more it favours one class, as in Wang and Manning's NBSVM.
 */
export function fitSparseLogistic(rows: SparseRow[], labels: boolean[], buckets: number, cost: number): Float32Array {
  const weights = new Float32Array((rows[0]?.dense.length ?? 0) + buckets);
  const places = rows.map((row) => row.hashes.map((hash) => bucketOf(weights, row, hash)));
  const freedom = measureFreedom(places, labels, weights.length);
  const examples = rows.map((row, at) => {
    const own = places[at] as Uint32Array;
    const hashed = own.reduce((sum, place) => sum + (freedom[place] as number), 0) * shareOf(row) ** 2;
    return { row, own, sign: labels[at] ? 1 : -1, stiffness: cost * (dot(row.dense, row.dense) + hashed), dual: 0 };
  });

  const random = createRandom(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const example of shuffled(examples, random)) {
      const { row, own, sign, stiffness, dual } = example;
      const margin = sign * logitOf(weights, row);
      let [low, high] = [-margin - stiffness, -margin + stiffness];
      for (let halving = 0; halving < HALVINGS; halving++) {
        const middle = (low + high) / 2;
        if (middle + margin + stiffness * (sigmoid(middle) - dual) > 0) high = middle;
        else low = middle;
      }
      example.dual = sigmoid(low);
      const step = cost * sign * (example.dual - dual);
      addScaled(weights, row.dense, step);
      const hashedStep = step * shareOf(row);
      for (const place of own) (weights[place] as number) += hashedStep * (freedom[place] as number);
    }
  }
  return weights;
}

function measureFreedom(places: Uint32Array[], labels: boolean[], size: number): Float32Array {
  const [positive, negative] = [new Float32Array(size).fill(1), new Float32Array(size).fill(1)];
  for (const [at, own] of places.entries()) {
    const counts = labels[at] ? positive : negative;
    for (const place of own) (counts[place] as number)++;
  }
  const total = (counts: Float32Array) => counts.reduce((sum, count) => sum + count, 0);
  const odds = total(positive) / total(negative);
  return positive.map((count, place) => 1 + Math.log(count / (negative[place] as number) / odds) ** 2);
}
