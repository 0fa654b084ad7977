import type { Encoding, Pair } from '../../domain/encoder.ts';
import { softmax } from '../learning/softmax.ts';
import type { Label } from './models/model-config.ts';
import type { Session } from './session.ts';

export async function encodePair(
  session: Session,
  labels: Label[],
  pair: Pair,
  layers: readonly number[],
): Promise<Encoding> {
  const layerNames = layers.map((layer) => `layer_${layer}`);
  const { ids, tokens, hypothesisAt, rows } = await session(pair, ['logits', 'summary', ...layerNames]);
  const shares = softmax(rows('logits', 0, 1));
  if (shares.length !== labels.length || shares.some(Number.isNaN)) throw new Error('it gave no usable scores');
  const probabilities = { entailment: 0, neutral: 0, contradiction: 0 };
  for (const [at, label] of labels.entries()) probabilities[label] += shares[at] as number;
  const summary = rows('summary', 0, 1);
  const states = summary.length ? layerNames.map((name) => rows(name, hypothesisAt, tokens.length)) : [];
  return { ...probabilities, tokenCount: ids.length, tokens, states, summary };
}

/** The mean of the tokens' final states, at unit length. */
export async function embedText(session: Session, text: string): Promise<Float32Array> {
  const { ids, rows } = await session(text, ['last_hidden_state']);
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
