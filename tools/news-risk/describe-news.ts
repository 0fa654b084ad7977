import { STATE_SCALE, type TokenStates } from '../../domain/encoder.ts';
import type { SparseRow } from '../learning/sparse-logistic.ts';
import { standardise } from '../learning/standardise.ts';
import { concat, toUnit } from '../learning/vectors.ts';
import { measureCues } from './cues.ts';
import { findGrams } from './wording.ts';

export interface EncodedNews extends TokenStates {
  /** As `readNews` gives it. */
  text: string;
}

export interface News extends EncodedNews {
  /** Standardised. */
  cues: Float32Array;
  /** Meaning, emotion and style as one unit vector: its place in the news spaces. */
  union: Float32Array;
  /** For the linear heads: the cues at `CUE_SCALE`, the mean states and a constant, then the wording. */
  row: SparseRow;
}

/** The cues together get about half the length of the meaning. */
export const CUE_SCALE = 0.08;

export function describeNews(
  news: EncodedNews,
  { feelings, spread }: Record<'feelings' | 'spread', Float32Array>,
): News {
  const cues = standardise(measureCues(news.text, news.vector, feelings), spread);
  const scaled = cues.map((cue) => cue * CUE_SCALE);
  const dense = concat(scaled, meanStates(news), Float32Array.of(1));
  const hashes = Uint32Array.from(findGrams(news.text).map(({ hash }) => hash));
  return { ...news, cues, union: toUnit(concat(news.vector, scaled)), row: { dense, hashes } };
}

export function meanStates({ states, tokens }: TokenStates): Float32Array {
  const sums = new Float32Array(states.length / tokens.length);
  for (let from = 0; from < states.length; ) {
    for (let at = 0; at < sums.length; at++) (sums[at] as number) += states[from++] as number;
  }
  const factor = 1 / (tokens.length * STATE_SCALE * Math.sqrt(sums.length));
  return sums.map((sum) => sum * factor);
}
