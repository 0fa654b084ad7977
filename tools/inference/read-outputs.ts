import { type Encoding, type LayerStates, type Pair, STATE_SCALE, type TokenStates } from '../../domain/encoder.ts';
import { softmax } from '../learning/softmax.ts';
import { layerName } from './models/layout.ts';
import type { Label } from './models/model-config.ts';
import type { Run, Session } from './session.ts';

const layerNames = (layers: readonly number[]) => layers.map(layerName);

export async function encodePair(
  session: Session,
  labels: Label[],
  pair: Pair,
  layers: readonly number[],
): Promise<Encoding> {
  const { ids, tokens, hypothesisAt, rows } = await session(pair, ['logits', 'summary', ...layerNames(layers)]);
  const shares = softmax(rows('logits', 0, 1));
  if (shares.length !== labels.length || shares.some(Number.isNaN)) throw new Error('it gave no usable scores');
  const probabilities = { entailment: 0, neutral: 0, contradiction: 0 };
  for (const [at, label] of labels.entries()) probabilities[label] += shares[at] as number;
  const summary = rows('summary', 0, 1);
  const states = summary.length ? layerNames(layers).map((name) => rows(name, hypothesisAt, tokens.length)) : [];
  return { ...probabilities, tokenCount: ids.length, tokens, states, summary };
}

export async function readLayers(session: Session, text: string, layers: readonly number[]): Promise<LayerStates> {
  const { tokens, hypothesisAt, rows } = await session({ premise: '', hypothesis: text }, layerNames(layers));
  return { tokens, states: layerNames(layers).map((name) => rows(name, hypothesisAt, tokens.length)) };
}

export async function embedText(session: Session, text: string): Promise<Float32Array> {
  return poolStates(await session(text, ['last_hidden_state']));
}

/** A ready ONNX export has no middle layer to give. */
export async function readStates(session: Session, text: string, layers: number): Promise<TokenStates> {
  const outputs = [layerName(layers >> 1), 'last_hidden_state'];
  const run = await session(text, outputs, { cut: true });
  const rows = run.tokens.flatMap((_, at) => outputs.map((output) => run.rows(output, run.hypothesisAt + at, 1)));
  const states = new Uint8ClampedArray(rows.reduce((length, row) => length + row.length, 0));
  let at = 0;
  for (const row of rows) {
    const factor = STATE_SCALE / Math.sqrt(row.reduce((sum, value) => sum + value * value, 0) / row.length);
    for (let channel = 0; channel < row.length; channel++) states[at++] = 128 + factor * (row[channel] as number);
  }
  return { vector: poolStates(run), tokens: run.tokens, states: new Int8Array(states).map((level) => level ^ 128) };
}

/** The mean of the tokens' final states, at unit length. */
function poolStates({ ids, rows }: Run): Float32Array {
  const states = rows('last_hidden_state', 0, ids.length);
  const sum = new Float32Array(states.length / ids.length);
  for (let at = 0; at < states.length; at++)
    sum[at % sum.length] = (sum[at % sum.length] as number) + (states[at] as number);
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

export async function rankPassage(session: Session, query: string, passage: string): Promise<number> {
  const { rows } = await session({ premise: query, hypothesis: passage }, ['logits'], { cut: true });
  const [logit = Number.NaN, ...others] = rows('logits', 0, 1);
  if (others.length || Number.isNaN(logit)) throw new Error('it gave no usable scores');
  return logit;
}
