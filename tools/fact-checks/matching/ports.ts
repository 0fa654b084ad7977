import type { Embed, Encoding, Pair, Rank } from '../../../domain/encoder.ts';

export type Inference = Pick<Encoding, 'entailment' | 'neutral' | 'contradiction'>;

export interface Embedder {
  /** The SHA-256 of its weights. Vectors can be compared only within one space. */
  space: string;
  embed: Embed;
}

export interface MatchModels {
  embedderFor(language: string): Promise<Embedder>;
  /** The cross-encoder, for English. */
  rank: Rank;
  /** The NLI model that reads all of these languages. */
  infer(pair: Pair, languages: string[]): Promise<Inference>;
}
