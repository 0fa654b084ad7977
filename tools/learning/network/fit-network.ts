import { createAdam } from '../adam.ts';
import { createRandom, shuffled } from '../random.ts';
import { createTape, type Mode, type Tape, type Weights } from './tape.ts';

export interface Schedule {
  epochs: number;
  rate: number;
  weightDecay: number;
  seed: number;
  signal?: AbortSignal | undefined;
  onStep?: ((done: number, total: number) => void) | undefined;
}

const BATCH = 32;
const WARM_UP_SHARE = 0.05;

/** `run` takes a batch forwards and sets the slopes of its outputs. The same examples and seed give the same weights. */
export async function fitNetwork<Example>(
  examples: readonly Example[],
  run: (tape: Tape, batch: Example[]) => Promise<void>,
  { epochs, rate, weightDecay, seed, signal, onStep }: Schedule,
): Promise<Weights> {
  const random = createRandom(seed);
  const weights: Weights = {};
  const optimisers = new Map<string, ReturnType<typeof createAdam>>();
  const weight: Mode['weight'] = (name, rows, columns) => {
    weights[name] ??= new Float32Array(rows * columns).map(() => (2 * random() - 1) / Math.sqrt(columns));
    const data = weights[name];
    if (!optimisers.has(name)) optimisers.set(name, createAdam(data, weightDecay));
    return { rows, columns, data, slope: optimisers.get(name)?.gradient };
  };

  const steps = epochs * Math.ceil(examples.length / BATCH);
  for (let step = 0; step < steps; ) {
    const order = shuffled(examples, random);
    for (let at = 0; at < order.length; at += BATCH, step++) {
      signal?.throwIfAborted();
      onStep?.(step, steps);
      const tape = await createTape({ weight, random });
      await run(tape, order.slice(at, at + BATCH));
      await tape.backward();
      const share = Math.min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps);
      for (const optimiser of optimisers.values()) optimiser.step(rate * share);
    }
  }
  return weights;
}
