import pLimit from 'p-limit';
import type { ReadLayers } from '../../domain/encoder.ts';
import { wordStates } from '../judging/features.ts';
import type { ProseSentence } from './read-prose.ts';

/** Each word's states, row by row, with the sentence read alone. */
export type EncodeSentence = (sentence: ProseSentence, layers: readonly number[]) => Promise<Int8Array>;

export interface EncodedSentence extends ProseSentence {
  states: Int8Array;
}

/** Enough sentences at once to fill batches, and few enough that other requests get their turn. */
const WINDOW = 32;

export function encodeWith(readLayers: ReadLayers): EncodeSentence {
  return async ({ text, words }, layers) => wordStates(words, await readLayers(text, layers));
}

export function mapSentences<Result>(
  sentences: ProseSentence[],
  work: (sentence: ProseSentence) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(WINDOW);
  return limit.map(sentences, work).finally(limit.clearQueue);
}
