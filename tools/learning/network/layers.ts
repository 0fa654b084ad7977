import type { Range } from '../../../domain/text.ts';
import { softmax } from '../softmax.ts';
import { addScaled, dot } from '../vectors.ts';
import { type Result, type Tape, tensorOf, type Value } from './tape.ts';

export async function dense(tape: Tape, name: string, input: Value, columns: number): Promise<Result> {
  const { plain, leftTransposed, rightTransposed } = tape.products;
  const [weight, bias] = [tape.weight(name, columns, input.columns), tape.weight(`${name} bias`, 1, columns)];
  const data = await rightTransposed(tensorOf(input), tensorOf(weight));
  for (let at = 0; at < data.length; at += columns) addScaled(data, bias.data, 1, at);
  return tape.note(input.rows, columns, data, async (slope) => {
    const slopes = { shape: [input.rows, columns], data: slope };
    if (input.slope) addScaled(input.slope, await plain(slopes, tensorOf(weight)));
    if (weight.slope) addScaled(weight.slope, await leftTransposed(slopes, tensorOf(input)));
    for (let at = 0; bias.slope && at < slope.length; at += columns) addScaled(bias.slope, slope, 1, 0, at, columns);
  });
}

/** A dense layer and a ReLU. In training, `dropout` of its units are hidden. */
export async function hidden(tape: Tape, name: string, input: Value, columns: number, dropout = 0): Promise<Result> {
  const { rows, data, slope: before } = await dense(tape, name, input, columns);
  const { random } = tape;
  const factors = data.map((value) => (value <= 0 ? 0 : random ? Number(random() >= dropout) / (1 - dropout) : 1));
  const scale = (value: number, at: number) => value * (factors[at] as number);
  return tape.note(rows, columns, data.map(scale), (slope) => addScaled(before, slope.map(scale)));
}

/** Side by side. */
export function join(tape: Tape, parts: Value[]): Result {
  const rows = parts[0]?.rows ?? 0;
  const columns = parts.reduce((sum, part) => sum + part.columns, 0);
  const visit = (copy: (part: Value, at: number, partAt: number) => unknown) => {
    for (let row = 0, at = 0; row < rows; row++) {
      for (const part of parts) {
        copy(part, at, row * part.columns);
        at += part.columns;
      }
    }
  };
  const data = new Float32Array(rows * columns);
  visit((part, at, partAt) => addScaled(data, part.data, 1, at, partAt, part.columns));
  return tape.note(rows, columns, data, (slope) =>
    visit((part, at, partAt) => part.slope && addScaled(part.slope, slope, 1, partAt, at, part.columns)),
  );
}

export function reshape(value: Result, columns: number): Result {
  return { ...value, rows: value.data.length / columns, columns };
}

/** Row by row, the scaled products of a query with each key in its range. */
export function compare(tape: Tape, queries: Result, keys: Result, ranges: Range[], scale: number): Result {
  const { columns } = keys;
  const pairs = ranges.flatMap(({ start, end }, row) =>
    Array.from({ length: end - start }, (_, at) => [row * columns, (start + at) * columns] as const),
  );
  const data = Float32Array.from(pairs, ([query, key]) => scale * dot(queries.data, keys.data, query, key, columns));
  return tape.note(pairs.length, 1, data, (slope) => {
    for (const [at, [query, key]] of pairs.entries()) {
      const factor = scale * (slope[at] as number);
      addScaled(queries.slope, keys.data, factor, query, key, columns);
      addScaled(keys.slope, queries.data, factor, key, query, columns);
    }
  });
}

/** For each range, the mean of those rows of `values`, weighted by a softmax of the next as many `scores`. */
export function blend(tape: Tape, scores: Result, values: Result, ranges: Range[]): Result {
  const { columns } = values;
  const data = new Float32Array(ranges.length * columns);
  const terms: { share: number; to: number; from: number }[] = [];
  for (const [row, { start, end }] of ranges.entries()) {
    for (const [at, share] of softmax(scores.data.subarray(terms.length, terms.length + end - start)).entries()) {
      terms.push({ share, to: row * columns, from: (start + at) * columns });
    }
  }
  for (const { share, to, from } of terms) addScaled(data, values.data, share, to, from, columns);
  return tape.note(ranges.length, columns, data, (slope) => {
    for (const [at, { share, to, from }] of terms.entries()) {
      const gain = dot(slope, values.data, to, from, columns) - dot(slope, data, to, to, columns);
      (scores.slope[at] as number) += share * gain;
      addScaled(values.slope, slope, share, from, to, columns);
    }
  });
}

/** Each row at unit length. */
export function normalise(tape: Tape, { rows, columns, data: input, slope: before }: Result): Result {
  const starts = Array.from({ length: rows }, (_, row) => row * columns);
  const inverse = (at: number) => (dot(input, input, at, at, columns) + 1e-9) ** -0.5;
  const data = new Float32Array(input.length);
  for (const at of starts) addScaled(data, input, inverse(at), at, at, columns);
  return tape.note(rows, columns, data, (slope) => {
    for (const at of starts) {
      addScaled(before, slope, inverse(at), at, at, columns);
      addScaled(before, data, -inverse(at) * dot(slope, data, at, at, columns), at, at, columns);
    }
  });
}

/** `count` ranges of `size` rows, one after another, each given `times` times. */
export function evenRanges(count: number, size: number, times = 1): Range[] {
  return Array.from({ length: count * times }, (_, at) => {
    const start = Math.floor(at / times) * size;
    return { start, end: start + size };
  });
}
