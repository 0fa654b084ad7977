/** Of the `length` numbers that start at `leftAt` and at `rightAt`. */
export function dot(
  left: ArrayLike<number>,
  right: ArrayLike<number>,
  leftAt = 0,
  rightAt = 0,
  length = left.length,
): number {
  let sum = 0;
  for (let at = 0; at < length; at++) sum += (left[leftAt + at] as number) * (right[rightAt + at] as number);
  return sum;
}

export function addScaled(
  target: Float32Array,
  source: ArrayLike<number>,
  factor = 1,
  targetAt = 0,
  sourceAt = 0,
  length = source.length,
): void {
  for (let at = 0; at < length; at++) (target[targetAt + at] as number) += factor * (source[sourceAt + at] as number);
}

export function concat(...parts: Float32Array[]): Float32Array {
  const joined = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));
