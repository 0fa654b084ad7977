import { loadProducts, stack, tensorOf } from './network/tape.ts';
import { shuffled } from './random.ts';
import { addScaled, toUnit } from './vectors.ts';

const ROUNDS = 10;

/** The centres of at most `count` clusters of unit vectors, by cosine. */
export async function findCentres(vectors: Float32Array[], count: number, random: () => number) {
  const products = await loadProducts();
  const all = tensorOf(stack(vectors));
  let centres = shuffled(vectors, random).slice(0, count);
  for (let round = 0; round < ROUNDS; round++) {
    const cosines = await products.rightTransposed(all, tensorOf(stack(centres)));
    const sums = centres.map((centre) => new Float32Array(centre.length));
    for (const [at, vector] of vectors.entries()) {
      const own = cosines.subarray(at * sums.length, (at + 1) * sums.length);
      addScaled(sums[own.indexOf(Math.max(...own))] as Float32Array, vector);
    }
    centres = sums.filter((sum) => sum.some(Boolean)).map(toUnit);
  }
  return centres;
}
