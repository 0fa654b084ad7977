import { OUTCOMES } from '../../domain/judge.ts';
import { softmax } from '../learning/softmax.ts';
import { type Features, STATE_STEP } from './features.ts';

/**
 * A small network over a frozen encoder. One hidden layer reads each word and scores it; its mean and maximum over
 * the words, with a second layer that reads the summary state, give the verdict.
 */
export interface Head {
  /** The encoder layers that it reads; none for a head that fits any NLI model. */
  layers: number[];
  hidden: number;
  /** Each matrix holds a row per unit: its weights, then its bias. */
  weights: Record<'word' | 'summary' | 'suspicion' | 'verdict', Float32Array>;
}

/** Writes the words' inputs into `target` from `offset`, a row each: states, signals and a 1 for the bias. */
export function writeWordInputs({ words, states, signals }: Features, target: Float32Array, offset: number): void {
  const [stateWidth, signalWidth] = [states.length / words.length, signals.length / words.length];
  let at = offset;
  for (let word = 0; word < words.length; word++) {
    const end = (word + 1) * stateWidth;
    for (let from = word * stateWidth; from < end; from++) target[at++] = (states[from] as number) * STATE_STEP;
    target.set(signals.subarray(word * signalWidth, (word + 1) * signalWidth), at);
    at += signalWidth;
    target[at++] = 1;
  }
}

export function wordWidth({ words, states, signals }: Features): number {
  return (states.length + signals.length) / words.length + 1;
}

export function summaryInput({ summary }: Features): Float32Array {
  const input = new Float32Array(summary.length + 1).fill(1);
  for (let at = 0; at < summary.length; at++) input[at] = (summary[at] as number) * STATE_STEP;
  return input;
}

/** Everything after the first layer, given that layer's sums for the words (row by row) and for the summary. */
export function finishHead({ hidden, weights }: Head, wordSums: Float32Array, summarySums: Float32Array) {
  const count = wordSums.length / hidden;
  const pooled = new Float32Array(3 * hidden + 1);
  const strongest = new Int32Array(hidden).fill(-1);
  const suspicions: number[] = [];
  for (let word = 0; word < count; word++) {
    let logit = weights.suspicion[hidden] as number;
    for (let unit = 0; unit < hidden; unit++) {
      const value = wordSums[word * hidden + unit] as number;
      if (value <= 0) continue;
      logit += value * (weights.suspicion[unit] as number);
      pooled[unit] = (pooled[unit] as number) + value / count;
      if (value > (pooled[hidden + unit] as number)) {
        pooled[hidden + unit] = value;
        strongest[unit] = word;
      }
    }
    suspicions.push(1 / (1 + Math.exp(-logit)));
  }
  for (let unit = 0; unit < hidden; unit++) pooled[2 * hidden + unit] = Math.max(0, summarySums[unit] as number);
  pooled[3 * hidden] = 1;
  const logits = multiplyRows(pooled, weights.verdict, OUTCOMES.length);
  return { pooled, strongest, suspicions, logits, probabilities: softmax(logits) };
}

export function runHead(head: Head, features: Features) {
  const inputs = new Float32Array(features.words.length * wordWidth(features));
  writeWordInputs(features, inputs, 0);
  const summarySums = multiplyRows(summaryInput(features), head.weights.summary, head.hidden);
  return finishHead(head, multiplyRows(inputs, head.weights.word, head.hidden), summarySums);
}

/** `inputs · weightsᵀ`, four units at a time; `units` is a multiple of four. */
export function multiplyRows(inputs: Float32Array, weights: Float32Array, units: number): Float32Array {
  const width = weights.length / units;
  const sums = new Float32Array((inputs.length / width) * units);
  for (let start = 0, out = 0; start < inputs.length; start += width) {
    for (let row = 0; row < weights.length; row += 4 * width) {
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let at = 0; at < width; at++) {
        const value = inputs[start + at] as number;
        a += value * (weights[row + at] as number);
        b += value * (weights[row + width + at] as number);
        c += value * (weights[row + 2 * width + at] as number);
        d += value * (weights[row + 3 * width + at] as number);
      }
      sums.set([a, b, c, d], out);
      out += 4;
    }
  }
  return sums;
}
