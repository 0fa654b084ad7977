import { addScaled, concat } from './vectors.ts';

/** In deviations; a rare cue would otherwise swamp the rest. */
const LIMIT = 4;

/** The columns' means, then their deviations. */
export function measureSpread(rows: Float32Array[]): Float32Array {
  const meanOf = (all: Float32Array[]) => {
    const mean = new Float32Array(all[0]?.length ?? 0);
    for (const row of all) addScaled(mean, row, 1 / all.length);
    return mean;
  };
  const means = meanOf(rows);
  const variances = meanOf(rows.map((row) => row.map((value, at) => (value - (means[at] as number)) ** 2)));
  return concat(means, variances.map(Math.sqrt));
}

/** A column that never varied tells nothing, and gives 0. */
export function standardise(row: Float32Array, spread: Float32Array): Float32Array {
  return row.map((value, at) => {
    const [mean, deviation] = [spread[at] as number, spread[row.length + at] as number];
    return deviation > 1e-3 ? Math.max(-LIMIT, Math.min(LIMIT, (value - mean) / deviation)) : 0;
  });
}
