import type { Encoder, Encoding, LayerStates } from '../../domain/encoder.ts';
import type { JudgeInput } from '../../domain/judge.ts';
import type { Range } from '../../domain/text.ts';
import { overlaps } from '../text/ranges.ts';
import { findWords } from '../text/words.ts';
import { harmonise } from './harmonise.ts';
import { describeWords } from './word-signals.ts';

/** What a head reads. States are kept as 8-bit integers, in sixteenths, so that a training set fits in memory. */
export interface Features {
  words: Range[];
  /** Per word, the mean state of its tokens after each layer asked for. */
  states: Int8Array;
  /** Per word, what exact comparison finds, and what the NLI model says of the whole. */
  signals: Float32Array;
  /** The first token's final state. */
  summary: Int8Array;
}

export const STATE_STEP = 1 / 16;
/** A few dozen signals stand beside over a thousand states, and would be learned last if they were no larger. */
const SIGNAL_SCALE = 3;

export async function encodeFeatures(input: JudgeInput, encoder: Encoder, layers: number[]): Promise<Features> {
  return extractFeatures(input, await encoder.encode(harmonise(input), layers));
}

export function extractFeatures(input: JudgeInput, encoding: Encoding): Features {
  const words = findWords(input.statement, input.language);
  const verdicts = [encoding.entailment, encoding.neutral, encoding.contradiction];
  const shared = verdicts.flatMap((probability) => [probability, Math.log(probability + 1e-4) / 5]);
  const signals = describeWords(input, words).flatMap((own) => [...own, ...shared]);
  return {
    words: words.map(({ start, end }) => ({ start, end })),
    states: wordStates(words, encoding),
    signals: Float32Array.from(signals, (signal) => signal * SIGNAL_SCALE),
    summary: quantize(encoding.states.length ? encoding.summary : new Float32Array()),
  };
}

/** Per word, the mean state of its tokens after each layer, in steps of `STATE_STEP`. */
export function wordStates(words: Range[], { tokens, states: layers }: LayerStates): Int8Array {
  const width = tokens.length ? (layers[0]?.length ?? 0) / tokens.length : 0;
  const states = new Int8Array(words.length * layers.length * width);
  const mean = new Float32Array(width);
  for (const [row, word] of words.entries()) {
    const own = tokens.flatMap((token, at) => (overlaps(token, word) ? [at] : []));
    for (const [depth, layer] of layers.entries()) {
      mean.fill(0);
      for (const token of own) {
        for (let at = 0; at < width; at++) {
          mean[at] = (mean[at] as number) + (layer[token * width + at] as number) / own.length;
        }
      }
      states.set(quantize(mean), (row * layers.length + depth) * width);
    }
  }
  return states;
}

function quantize(values: Float32Array): Int8Array {
  const levels = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) {
    levels[at] = Math.max(-127, Math.min(127, Math.round((values[at] as number) / STATE_STEP)));
  }
  return levels;
}
