import { standardise } from '../learning/standardise.ts';
import { concat, dot } from '../learning/vectors.ts';
import { sumOf } from '../lists/sums.ts';
import type { Pairing } from './read-pairs.ts';

/** How near the text is to the caption, and how much the picture helps and hinders guessing the text's words. */
export function measurePairing({ text, caption, gains }: Pairing): Float32Array {
  const total = (sign: number) => sumOf([...gains], (gain) => Math.max(0, sign * gain)) / Math.sqrt(gains.length || 1);
  return Float32Array.of(dot(text.vector, caption.vector), total(1), total(-1));
}

/** The first `count` measures, standardised, and a constant. */
export function measuresOf(pairing: Pairing, spread: Float32Array, count?: number): Float32Array {
  return concat(standardise(measurePairing(pairing), spread).subarray(0, count), Float32Array.of(1));
}
