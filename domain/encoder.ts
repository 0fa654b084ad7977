import type { Range } from './text.ts';

export interface Pair {
  premise: string;
  hypothesis: string;
}

export interface Encoding {
  /** The NLI model's own probabilities. A two-way model gives no `contradiction`. */
  entailment: number;
  neutral: number;
  contradiction: number;
  /** Of the whole pair, padding aside. */
  tokenCount: number;
  /** Where each of the hypothesis's tokens stands in it. */
  tokens: Range[];
  /** For each layer asked for, the states of those tokens, row by row. Empty for a ready ONNX export. */
  states: Float32Array[];
  /** The final state of the first token. Empty for a ready ONNX export. */
  summary: Float32Array;
}

/** A text's meaning as a unit vector, comparable across languages. */
export type Embed = (text: string) => Promise<Float32Array>;

/** What an embedder makes of a text, token by token. */
export interface TokenStates {
  /** As `Embed` gives it. */
  vector: Float32Array;
  tokens: Range[];
  /** A row for each token: its middle and final states, each at a root mean square of `STATE_SCALE`. */
  states: Int8Array;
}

/** Bytes keep a training set in memory, and this leaves room for a channel eight times the usual size. */
export const STATE_SCALE = 16;

/** What lies past the model's length is not read. */
export type ReadStates = (text: string) => Promise<TokenStates>;

export type LayerStates = Pick<Encoding, 'tokens' | 'states'>;

/** A text's states after some early layers. The later layers are not run, so six of twelve take half the time. */
export type ReadLayers = (text: string, layers: readonly number[]) => Promise<LayerStates>;

export type FoundAnswer = Range & { probability: number };

/**
 * The passage's likeliest answers, best first: spans of whole words, which may overlap. They are given even when the
 * passage holds no answer. It rejects with `too-large` for a pair past the model's length.
 */
export type FindAnswers = (question: string, passage: string) => Promise<FoundAnswer[]>;

/** A logit, higher for a passage that suits the query better. What lies past the model's length is not read. */
export type Rank = (query: string, passage: string) => Promise<number>;

/** A loaded NLI model. It rejects with `model-unavailable`, or `too-large` for a pair past its length. */
export interface Encoder {
  /** The SHA-256 of its weights. */
  readonly weights: string;
  /** `layers` are counted from 1 and exclude the last. A pair's result never depends on what else is being encoded. */
  encode(pair: Pair, layers?: readonly number[]): Promise<Encoding>;
}

export const overLength = (count: number, limit: number) =>
  `With its evidence it takes ${count} tokens, and the model reads ${limit}.`;

/** Whether a claim is unchecked for its length, which no waiting will mend. */
export const isForLength = (reason: string) => reason.replace(/\d+/g, '0') === overLength(0, 0);
