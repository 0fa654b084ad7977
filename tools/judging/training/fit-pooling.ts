import { OUTCOMES, type Outcome } from '../../../domain/judge.ts';
import { createAdam } from '../../learning/adam.ts';
import { type Pooling, pool } from '../aggregate.ts';
import type { Head } from '../head.ts';
import { errorsOf } from './train-head.ts';

export interface PoolingExample {
  /** Each reading's logarithms of the outcomes' probabilities, from a head that never saw the example. */
  readings: number[][];
  outcomes: Outcome[];
}

const STEPS = 300;

/** Fitted to one reading alone, this is calibration. */
export function fitPooling(examples: PoolingExample[]): Pooling {
  const count = examples[0]?.readings.length ?? 1;
  const values = new Float32Array(count + OUTCOMES.length).fill(1 / count, 0, count);
  const current = () => ({ weights: [...values.subarray(0, count)], bias: [...values.subarray(count)] });
  const { gradient, step } = createAdam(values, 0);
  for (let done = 0; done < STEPS; done++) {
    const pooling = current();
    for (const { readings, outcomes } of examples) {
      for (const [outcome, error] of errorsOf(pool(pooling, readings), outcomes).entries()) {
        gradient[count + outcome] = (gradient[count + outcome] as number) + error;
        for (const [at, logs] of readings.entries()) {
          gradient[at] = (gradient[at] as number) + error * (logs[outcome] as number);
        }
      }
    }
    step(0.03 * (1 - done / STEPS));
  }
  return current();
}

/** The head with a calibration folded into its last layer. */
export function calibrate(head: Head, { weights: [scale = 1], bias }: Pooling): Head {
  const width = head.weights.verdict.length / OUTCOMES.length;
  const verdict = head.weights.verdict.map((weight, at) => {
    return weight * scale + ((at + 1) % width ? 0 : (bias[Math.floor(at / width)] ?? 0));
  });
  return { ...head, weights: { ...head.weights, verdict } };
}
