import type { Encoder } from '../../domain/encoder.ts';
import { headNameFor, loadHead } from '../../tools/judging/shipped-heads.ts';
import type { TrainingOptions } from '../../tools/judging/training/train-head.ts';
import { readModelConfig } from '../read-model-config.ts';

export type Start = Pick<TrainingOptions, 'layers' | 'hidden' | 'from'>;

/** The shipped head where it reads this model's states, or where the model shows none; else a new one that does. */
export async function chooseStart(encoder: Encoder, model: string, cache: string): Promise<Start> {
  const from = await loadHead(headNameFor(encoder.weights));
  const shipped = { layers: from.layers, hidden: from.hidden, from };
  if (from.layers.length) return shipped;
  const { summary } = await encoder.encode({ premise: 'a', hypothesis: 'a' });
  const { num_hidden_layers: count } = await readModelConfig(cache, model);
  const layers = [...new Set([Math.floor((2 * count) / 3), count - 1])];
  return summary.length && count > 1 ? { layers, hidden: from.hidden } : shipped;
}

/** A small set gets more passes, since it takes a number of steps, not of passes, to move the weights. */
const SENTENCES_TO_SEE = 10_000;
const EPOCHS = { least: 4, most: 100 };

/** Going on from a shipped head takes smaller steps, so that less of what it knows is lost. */
export function planTraining(start: Start, sentences: number, epochs: number | undefined): TrainingOptions {
  const enough = Math.min(EPOCHS.most, Math.max(EPOCHS.least, Math.ceil(SENTENCES_TO_SEE / sentences)));
  const rate = start.from ? 5e-4 : 2e-3;
  return { ...start, epochs: epochs ?? enough, rate, weightDecay: 0.01, dropout: 0.2, wordWeight: 0.2, seed: 1 };
}
