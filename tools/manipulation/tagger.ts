import { expectTags } from '../learning/crf.ts';
import type { EncodedSentence } from './encode-prose.ts';
import { activate, type ManipulationHead, type Project, unitsFor } from './head.ts';

export const TAGS = { outside: 0, begins: 1, inside: 2 } as const;
export const TAG_COUNT = 3;
export const TAG_UNITS = unitsFor(TAG_COUNT);
/** Whether the word is quoted, how often the text repeats it, and a 1 for the bias. */
export const WORD_SIGNALS = 3;
/** A word's context holds a running mean from each side at each of these rates of decay; 0 is its neighbour alone. */
const DECAYS = [0, 0.8];
export const CONTEXT_PARTS = 2 + 2 * DECAYS.length;

export interface TaggedSentence extends EncodedSentence {
  /** For each word, the probability that it lies in a span. */
  inside: number[];
}

export async function tagSentence(
  head: ManipulationHead,
  sentence: EncodedSentence,
  project: Project,
): Promise<TaggedSentence> {
  const inputs = new Float32Array(sentence.words.length * (head.weights.scale.length + WORD_SIGNALS));
  writeInputs(sentence, head.weights, inputs);
  const { emissions } = await runTagger(head, inputs, [sentence.words.length], project);
  const inside = expectTags(emissions, head.weights.transitions).marginals.map(([outside = 1]) => 1 - outside);
  return { ...sentence, inside };
}

/** A row for each word: its standardised states, then its signals. */
export function writeInputs(
  { words, states }: EncodedSentence,
  { centre, scale }: Record<'centre' | 'scale', Float32Array>,
  target: Float32Array,
): void {
  let [from, to] = [0, 0];
  for (const { quoted, repeats } of words) {
    for (let at = 0; at < scale.length; at++) {
      target[to++] = ((states[from++] as number) - (centre[at] as number)) * (scale[at] as number);
    }
    target[to++] = 3 * Number(quoted);
    target[to++] = 2 * Math.log1p(Math.min(repeats, 8));
    target[to++] = 1;
  }
}

/** Reads each word, then each word among its neighbours, and scores its tags. */
export async function runTagger(head: ManipulationHead, inputs: Float32Array, lengths: number[], project: Project) {
  const { hidden, weights } = head;
  const wordSums = await project(inputs, weights.word, hidden);
  const width = CONTEXT_PARTS * hidden + 1;
  const contexts = new Float32Array((wordSums.length / hidden) * width).fill(1);
  let first = 0;
  for (const length of lengths) {
    const words = wordSums.subarray(first * hidden, (first + length) * hidden);
    writeContexts(words, hidden, contexts.subarray(first * width, (first + length) * width));
    first += length;
  }
  const contextSums = await project(contexts, weights.context, hidden);
  const mixed = activate(contextSums, hidden);
  const outputs = await project(mixed, weights.tag, TAG_UNITS);
  const emissions = Array.from({ length: first }, (_, row) =>
    outputs.subarray(row * TAG_UNITS, row * TAG_UNITS + TAG_COUNT),
  );
  return { wordSums, contexts, contextSums, mixed, outputs, emissions };
}

/** The parts of a row: the word, the sentence's mean, and for each decay what lies to its left and to its right. */
function writeContexts(sums: Float32Array, hidden: number, target: Float32Array): void {
  const count = sums.length / hidden;
  const width = target.length / count;
  for (let unit = 0; unit < hidden; unit++) {
    let mean = 0;
    for (let word = 0; word < count; word++) {
      const value = Math.max(0, sums[word * hidden + unit] as number);
      target[word * width + unit] = value;
      mean += value / count;
    }
    for (let word = 0; word < count; word++) target[word * width + hidden + unit] = mean;
    for (let part = 2; part < CONTEXT_PARTS; part++) {
      const decay = DECAYS[(part >> 1) - 1] as number;
      for (let step = 0, running = 0; step < count; step++) {
        const row = (part % 2 ? count - 1 - step : step) * width;
        target[row + part * hidden + unit] = running;
        running = decay * running + (1 - decay) * (target[row + unit] as number);
      }
    }
  }
}

/** Takes the slopes of one sentence's contexts back to its words' sums, which they overwrite. */
export function backThroughContexts(slopes: Float32Array, hidden: number, sums: Float32Array): void {
  const count = sums.length / hidden;
  const width = slopes.length / count;
  const own = new Float32Array(count);
  for (let unit = 0; unit < hidden; unit++) {
    let mean = 0;
    for (let word = 0; word < count; word++) mean += (slopes[word * width + hidden + unit] as number) / count;
    for (let word = 0; word < count; word++) own[word] = mean + (slopes[word * width + unit] as number);
    for (let part = 2; part < CONTEXT_PARTS; part++) {
      const decay = DECAYS[(part >> 1) - 1] as number;
      for (let step = 0, running = 0; step < count; step++) {
        const word = part % 2 ? step : count - 1 - step;
        own[word] = (own[word] as number) + (1 - decay) * running;
        running = decay * running + (slopes[word * width + part * hidden + unit] as number);
      }
    }
    for (let word = 0; word < count; word++) {
      sums[word * hidden + unit] = (sums[word * hidden + unit] as number) > 0 ? (own[word] as number) : 0;
    }
  }
}
