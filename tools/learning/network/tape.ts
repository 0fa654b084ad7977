import { createMultiply, type Multiply } from '../../inference/multiply.ts';
import { loadRuntime } from '../../inference/runtime.ts';

/** A matrix, row by row. */
export interface Value {
  rows: number;
  columns: number;
  data: Float32Array;
  /** The gradient of the loss. An input or a weight has one only when it is wanted. */
  slope?: Float32Array | undefined;
}

export type Result = Value & { slope: Float32Array };
export type Weights = Record<string, Float32Array>;

/** What differs between training and use. */
export interface Mode {
  /** A network's weights are named, and in training are made when they are first asked for. */
  weight(name: string, rows: number, columns: number): Value;
  /** Given in training, for dropout. */
  random?: () => number;
}

/** Runs a network forwards while noting each step, so that `backward` can give every gradient. */
export interface Tape extends Mode {
  products: Record<'plain' | 'leftTransposed' | 'rightTransposed', Multiply>;
  /** `back` adds the result's share to the slopes of what it was made from. */
  note(rows: number, columns: number, data: Float32Array, back: (slope: Float32Array) => unknown): Result;
  /** Set the slopes of the outputs first. */
  backward(): Promise<void>;
}

let loading: Promise<Tape['products']> | undefined;

export function loadProducts(): Promise<Tape['products']> {
  loading ??= loadRuntime(1).then(async (runtime) => ({
    plain: await createMultiply(runtime),
    leftTransposed: await createMultiply(runtime, { transA: 1 }),
    rightTransposed: await createMultiply(runtime, { transB: 1 }),
  }));
  return loading;
}

export async function createTape(mode: Mode): Promise<Tape> {
  const steps: (() => unknown)[] = [];
  return {
    ...mode,
    products: await loadProducts(),
    note(rows, columns, data, back) {
      const slope = new Float32Array(data.length);
      steps.push(() => back(slope));
      return { rows, columns, data, slope };
    },
    async backward() {
      for (const step of steps.reverse()) await step();
    },
  };
}

export function usingWeights(weights: Weights): Mode {
  return {
    weight(name, rows, columns) {
      const data = weights[name];
      if (data?.length !== rows * columns) throw new Error(`The head's weights for ${name} do not fit.`);
      return { rows, columns, data };
    },
  };
}

export function stack(rows: readonly ArrayLike<number>[]): Value {
  const columns = rows[0]?.length ?? 0;
  const data = new Float32Array(rows.length * columns);
  for (const [at, row] of rows.entries()) data.set(row, at * columns);
  return { rows: rows.length, columns, data };
}

export const tensorOf = ({ rows, columns, data }: Value) => ({ shape: [rows, columns], data });
