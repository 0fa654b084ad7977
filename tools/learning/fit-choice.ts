import { createAdam } from './adam.ts';
import { softmax } from './softmax.ts';
import { dot } from './vectors.ts';

/** Some options, each with its features, of which one was right. */
export interface Choice {
  options: number[][];
  right: number;
  weight?: number;
}

const STEPS = 400;
const RATE = 0.15;

/**
 * A conditional logit: the weights under which a softmax over each choice's options best picks the right one.
 * With an option of all zeros beside one other, it is a logistic regression. The penalty pulls towards `prior`.
 */
export function fitChoice(choices: Choice[], penalty: number, prior?: number[]): number[] {
  const weights = Float32Array.from(prior ?? choices[0]?.options[0]?.map(() => 0) ?? []);
  const { gradient, step } = createAdam(weights, 0);
  for (let done = 0; done < STEPS; done++) {
    for (const { options, right, weight = 1 } of choices) {
      for (const [option, share] of softmax(options.map((features) => dot(features, weights))).entries()) {
        const [features, slope] = [options[option] as number[], weight * (share - Number(option === right))];
        for (let at = 0; at < features.length; at++)
          gradient[at] = (gradient[at] as number) + slope * (features[at] as number);
      }
    }
    for (const [at, value] of weights.entries())
      gradient[at] = (gradient[at] as number) + penalty * (value - (prior?.[at] ?? 0));
    step(RATE * (1 - done / STEPS));
  }
  return Array.from(weights, (value) => Number(value.toFixed(4)));
}
