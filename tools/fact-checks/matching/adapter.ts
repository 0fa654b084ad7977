import { addScaled, dot } from '../../learning/vectors.ts';

/** A low-rank correction to a frozen embedder: x + upᵀ(down · x). */
export interface Adapter<Row extends ArrayLike<number> = ArrayLike<number>> {
  down: Row[];
  up: Row[];
}

export function adapt({ down, up }: Adapter, vector: Float32Array): { hidden: number[]; adapted: Float32Array } {
  const hidden = down.map((row) => dot(row, vector));
  const adapted = vector.slice();
  for (const [unit, row] of up.entries()) addScaled(adapted, row, hidden[unit] as number);
  return { hidden, adapted };
}
