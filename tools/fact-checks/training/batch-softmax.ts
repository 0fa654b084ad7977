import { softmax } from '../../learning/softmax.ts';
import { addScaled, dot } from '../../learning/vectors.ts';
import { toUnit } from '../matching/entry.ts';

/** Vectors after normalising, and the way back for a slope. */
interface Normalised {
  vectors: Float32Array[];
  back(slope: Float32Array, at: number): Float32Array;
}

const NORMALISATIONS = {
  l2: {
    temperature: 0.05,
    apply(raw: Float32Array[]): Normalised {
      const vectors = raw.map(toUnit);
      const back = (slope: Float32Array, at: number) => {
        const unit = vectors[at] as Float32Array;
        const [along, length] = [dot(slope, unit), dot(raw[at] as Float32Array, unit)];
        return slope.map((value, axis) => (value - along * (unit[axis] as number)) / length);
      };
      return { vectors, back };
    },
  },
  /** Each coordinate from 0 to 1 over the batch. The bounds count as constants. */
  'min-max': {
    temperature: 1.2,
    apply(raw: Float32Array[]): Normalised {
      const columns = Array.from(raw[0] ?? [], (_, axis) => raw.map((vector) => vector[axis] as number));
      const lows = columns.map((column) => Math.min(...column));
      const spans = columns.map((column, axis) => Math.max(...column) - (lows[axis] as number) || 1);
      return {
        vectors: raw.map((vector) =>
          vector.map((value, axis) => (value - (lows[axis] as number)) / (spans[axis] as number)),
        ),
        back: (slope) => slope.map((value, axis) => value / (spans[axis] as number)),
      };
    },
  },
};

export type Normalisation = keyof typeof NORMALISATIONS;

/**
 * The batch-softmax contrastive loss: each text must pick its fact-check out of the batch, and each fact-check its text.
 * A pair counts by the square of its label. Gives the slopes for the texts, then for the fact-checks.
 */
export function batchSoftmax(
  texts: Float32Array[],
  factChecks: Float32Array[],
  pairs: { key: string; label: number }[],
  { normalise, contrastive }: { normalise: Normalisation; contrastive: number },
): { loss: number; slopes: Float32Array[][] } {
  const total = pairs.reduce((sum, { label }) => sum + label ** 2, 0) || 1;
  const { temperature, apply } = NORMALISATIONS[normalise];
  const slopes = [texts, factChecks].map((side) => side.map((vector) => new Float32Array(vector.length)));
  let loss = 0;

  /** Adds a loss on the products of texts and fact-checks, given its slope for each product. */
  function addLoss(normalising: typeof apply, slopesOf: (products: number[][]) => number[][]): void {
    const sides = [normalising(texts), normalising(factChecks)] as const;
    const pulls = slopesOf(sides[0].vectors.map((text) => sides[1].vectors.map((other) => dot(text, other))));
    for (const [side, { back }] of sides.entries()) {
      for (const [at, sum] of slopes[side]?.entries() ?? []) {
        const slope = new Float32Array(sum.length);
        for (const [other, vector] of sides[1 - side]?.vectors.entries() ?? []) {
          const pull = side ? pulls[other]?.[at] : pulls[at]?.[other];
          if (pull) addScaled(slope, vector, pull);
        }
        addScaled(sum, back(slope, at), 1);
      }
    }
  }

  addLoss(apply, (products) => {
    const logit = (row: number, column: number) =>
      row !== column && pairs[row]?.key === pairs[column]?.key
        ? -Infinity
        : (products[row]?.[column] as number) / temperature;
    const rows = pairs.map((_, row) => softmax(pairs.map((_, column) => logit(row, column))));
    const columns = pairs.map((_, column) => softmax(pairs.map((_, row) => logit(row, column))));
    const weights = pairs.map(({ label }) => (contrastive * label ** 2) / total / 2);
    const pull = (shares: number[][], own: number, other: number) =>
      (weights[own] as number) * ((shares[own]?.[other] as number) - Number(own === other));
    for (const [at, weight] of weights.entries())
      loss -= weight && weight * Math.log((rows[at]?.[at] as number) * (columns[at]?.[at] as number));
    return pairs.map((_, row) =>
      pairs.map((_, column) => (pull(rows, row, column) + pull(columns, column, row)) / temperature),
    );
  });
  if (contrastive < 1) {
    const weight = (1 - contrastive) / pairs.length;
    addLoss(NORMALISATIONS.l2.apply, (cosines) =>
      pairs.map(({ label }, row) => {
        const error = (cosines[row]?.[row] as number) - label;
        loss += weight * error ** 2;
        return pairs.map((_, column) => (row === column ? 2 * weight * error : 0));
      }),
    );
  }
  return { loss, slopes };
}
