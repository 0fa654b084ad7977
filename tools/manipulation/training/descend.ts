import { createMultiply } from '../../inference/multiply.ts';
import { loadRuntime } from '../../inference/runtime.ts';
import { createAdam } from '../../learning/adam.ts';
import { shuffled } from '../../learning/random.ts';
import type { ManipulationHead, MatrixName, Project } from '../head.ts';

export interface Schedule {
  epochs: number;
  batch: number;
  rate: number;
  weightDecay: number;
  /** The share of state channels hidden from each example. */
  dropout: number;
}

/** What a step needs to add up its gradient. */
export interface Step {
  project: Project;
  gradientOf(name: MatrixName): Float32Array;
  /** Sets a layer's gradient, from its inputs and the slopes of its `units` sums. */
  learn(name: MatrixName, inputs: Float32Array, slopes: Float32Array, units: number): Promise<void>;
  /** The slopes of a layer's inputs. */
  back(name: MatrixName, slopes: Float32Array, units: number): Promise<Float32Array>;
}

const WARM_UP_STEPS = 30;
const rowsOf = (data: Float32Array, width: number) => ({ shape: [data.length / width, width], data });

/** Runs AdamW on the matrices that `addGradients` asks for. Each epoch draws its own examples. */
export async function descend<Example>(
  { weights }: ManipulationHead,
  { epochs, batch, rate, weightDecay }: Schedule,
  random: () => number,
  draw: () => Example[],
  addGradients: (examples: Example[], step: Step) => Promise<void>,
): Promise<void> {
  const runtime = await loadRuntime(1);
  const [plain, transposeLeft, transposeRight] = await Promise.all([
    createMultiply(runtime),
    createMultiply(runtime, { transA: 1 }),
    createMultiply(runtime, { transB: 1 }),
  ]);
  const optimisers = new Map<MatrixName, ReturnType<typeof createAdam>>();
  const step: Step = {
    project: (inputs, matrix, units) =>
      transposeRight(rowsOf(inputs, matrix.length / units), rowsOf(matrix, matrix.length / units)),
    gradientOf(name) {
      const optimiser = optimisers.get(name) ?? createAdam(weights[name], name === 'transitions' ? 0 : weightDecay);
      optimisers.set(name, optimiser);
      return optimiser.gradient;
    },
    async learn(name, inputs, slopes, units) {
      step
        .gradientOf(name)
        .set(await transposeLeft(rowsOf(slopes, units), rowsOf(inputs, weights[name].length / units)));
    },
    back: (name, slopes, units) => plain(rowsOf(slopes, units), rowsOf(weights[name], weights[name].length / units)),
  };

  let done = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    const order = shuffled(draw(), random);
    for (let at = 0; at < order.length; at += batch) {
      await addGradients(order.slice(at, at + batch), step);
      const left = 1 - (epoch + at / order.length) / epochs;
      const size = rate * Math.min(++done / WARM_UP_STEPS, left);
      for (const optimiser of optimisers.values()) optimiser.step(size);
    }
  }
}

/** Factors that hide a share of the channels and scale up the others. */
export function dropChannels(factors: Float32Array, dropout: number, random: () => number): Float32Array {
  const kept = new Float32Array(factors.length);
  for (let at = 0; at < kept.length; at++) if (random() >= dropout) kept[at] = (factors[at] as number) / (1 - dropout);
  return kept;
}

/** Takes slopes back through `activate`, overwriting the sums that it read. */
export function backThroughActivation(slopes: Float32Array, sums: Float32Array, width: number): Float32Array {
  for (let from = 0, to = 0; to < sums.length; from++) {
    for (let unit = 0; unit < width; unit++, from++, to++) {
      sums[to] = (sums[to] as number) > 0 ? (slopes[from] as number) : 0;
    }
  }
  return sums;
}
