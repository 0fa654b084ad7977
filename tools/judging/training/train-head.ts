import { OUTCOMES, type Outcome } from '../../../domain/judge.ts';
import { createMultiply } from '../../inference/multiply.ts';
import { loadRuntime } from '../../inference/runtime.ts';
import { createAdam } from '../../learning/adam.ts';
import { createRandom, shuffled } from '../../learning/random.ts';
import { addScaled } from '../../learning/vectors.ts';
import type { Features } from '../features.ts';
import { finishHead, type Head, summaryInput, wordWidth, writeWordInputs } from '../head.ts';
import { mapWeights } from '../head-file.ts';

export interface Example {
  features: Features;
  /** The truth is one of these. */
  outcomes: Outcome[];
  faultyWords: boolean[] | undefined;
}

export interface TrainingOptions {
  layers: number[];
  hidden: number;
  epochs: number;
  rate: number;
  weightDecay: number;
  /** The share of state channels hidden from each example. */
  dropout: number;
  /** What one word's loss counts for, beside its sentence's. */
  wordWeight: number;
  seed: number;
  /** A head of the same shape to go on from, instead of a random one. */
  from?: Head | undefined;
}

const BATCH = 64;
const WARM_UP_STEPS = 30;

/** Fits a head to the verdicts and the faulty words together. The same examples and seed give the same head. */
export async function trainHead(examples: Example[], options: TrainingOptions): Promise<Head> {
  const { layers, hidden, epochs, dropout } = options;
  const runtime = await loadRuntime(1);
  const forward = await createMultiply(runtime, { transB: 1 });
  const backward = await createMultiply(runtime, { transA: 1 });
  const random = createRandom(options.seed);

  const sample = (examples[0] as Example).features;
  const widths = { word: wordWidth(sample), summary: sample.summary.length + 1 };
  const matrix = (units: number, width: number) =>
    Float32Array.from({ length: units * width }, () => (2 * random() - 1) / Math.sqrt(2 * width));
  const fresh = {
    word: matrix(hidden, widths.word),
    summary: matrix(hidden, widths.summary),
    suspicion: matrix(1, hidden + 1),
    verdict: matrix(OUTCOMES.length, 3 * hidden + 1),
  };
  const weights = options.from ? mapWeights(options.from.weights, (values) => values.slice()) : fresh;
  const head = { layers, hidden, weights };
  const optimisers = mapWeights(weights, (values) => createAdam(values, options.weightDecay));
  const gradients = mapWeights(optimisers, ({ gradient }) => gradient);

  const steps = epochs * Math.ceil(examples.length / BATCH);
  let step = 0;
  let buffer = new Float32Array();
  for (let epoch = 0; epoch < epochs; epoch++) {
    const order = shuffled(examples, random);
    for (let at = 0; at < order.length; at += BATCH, step++) {
      await addGradients(order.slice(at, at + BATCH));
      const rate = options.rate * Math.min((step + 1) / WARM_UP_STEPS, 1 - step / steps);
      for (const optimiser of Object.values(optimisers)) optimiser.step(rate);
    }
  }
  return head;

  async function addGradients(batch: Example[]): Promise<void> {
    const count = batch.reduce((sum, { features }) => sum + features.words.length, 0);
    if (buffer.length < count * widths.word) buffer = new Float32Array(count * widths.word);
    const words = { shape: [count, widths.word], data: buffer.subarray(0, count * widths.word) };
    const summaries = { shape: [batch.length, widths.summary], data: new Float32Array(batch.length * widths.summary) };
    let row = 0;
    for (const [at, { features }] of batch.entries()) {
      const rows = features.words.length;
      writeWordInputs(features, words.data, row * widths.word);
      drop(
        words.data.subarray(row * widths.word, (row + rows) * widths.word),
        widths.word,
        features.states.length / rows,
      );
      const summary = summaryInput(features);
      drop(summary, widths.summary, features.summary.length);
      summaries.data.set(summary, at * widths.summary);
      row += rows;
    }

    const wordSums = await forward(words, { shape: [hidden, widths.word], data: weights.word });
    const summarySums = await forward(summaries, { shape: [hidden, widths.summary], data: weights.summary });
    row = 0;
    for (const [at, example] of batch.entries()) {
      const next = row + example.features.words.length;
      propagate(
        example,
        wordSums.subarray(row * hidden, next * hidden),
        summarySums.subarray(at * hidden, (at + 1) * hidden),
      );
      row = next;
    }
    gradients.word.set(await backward({ shape: [count, hidden], data: wordSums }, words));
    gradients.summary.set(await backward({ shape: [batch.length, hidden], data: summarySums }, summaries));
  }

  /** Zeroes some of the first `channels` columns, the same ones in every row, and scales up the others. */
  function drop(rows: Float32Array, width: number, channels: number): void {
    const mask = new Float32Array(channels).map(() => (random() < dropout ? 0 : 1 / (1 - dropout)));
    for (let start = 0; start < rows.length; start += width) {
      for (let at = 0; at < channels; at++) rows[start + at] = (rows[start + at] as number) * (mask[at] as number);
    }
  }

  /** Adds the example's gradient for the last layers, and overwrites the first layer's sums with theirs. */
  function propagate({ outcomes, faultyWords }: Example, wordSums: Float32Array, summarySums: Float32Array) {
    const { pooled, strongest, suspicions, probabilities } = finishHead(head, wordSums, summarySums);
    const toPooled = new Float32Array(pooled.length);
    for (const [outcome, slope] of errorsOf(probabilities, outcomes).entries()) {
      const error = slope / BATCH;
      addScaled(gradients.verdict.subarray(outcome * pooled.length), pooled, error);
      addScaled(toPooled, weights.verdict.subarray(outcome * pooled.length, (outcome + 1) * pooled.length), error);
    }

    for (const [word, suspicion] of suspicions.entries()) {
      const error = faultyWords ? (options.wordWeight / BATCH) * (suspicion - Number(faultyWords[word])) : 0;
      gradients.suspicion[hidden] = (gradients.suspicion[hidden] as number) + error;
      for (let unit = 0; unit < hidden; unit++) {
        const value = Math.max(0, wordSums[word * hidden + unit] as number);
        gradients.suspicion[unit] = (gradients.suspicion[unit] as number) + error * value;
        const slope =
          error * (weights.suspicion[unit] as number) +
          (toPooled[unit] as number) / suspicions.length +
          (strongest[unit] === word ? (toPooled[hidden + unit] as number) : 0);
        wordSums[word * hidden + unit] = value > 0 ? slope : 0;
      }
    }
    summarySums.set(summarySums.map((sum, unit) => (sum > 0 ? (toPooled[2 * hidden + unit] as number) : 0)));
  }
}

/** The slope of the loss for each outcome's logit, when all that is known is that the truth is among `outcomes`. */
export function errorsOf(probabilities: number[], outcomes: Outcome[]): number[] {
  const allowed = OUTCOMES.map((outcome, at) =>
    outcomes.includes(outcome) ? (probabilities[at] as number) + 1e-12 : 0,
  );
  const total = allowed.reduce((sum, probability) => sum + probability);
  return probabilities.map((probability, at) => probability - (allowed[at] as number) / total);
}
