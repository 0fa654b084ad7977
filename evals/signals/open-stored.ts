import type { ReadStates } from '../../domain/encoder.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { ENCODINGS } from '../paths.ts';
import { stored } from '../train/encoding-store.ts';

/** An embedder that reads each text once, however often a recipe or a measurement is run. */
export async function openStoredEmbedder(encoders: Encoders, model: string, folder = ENCODINGS) {
  const { weights, readStates: read } = await encoders.open(model, 'embedding');
  const readStates: ReadStates = (text) => stored(folder, [weights, GRAPH_VERSION, 'states', text], () => read(text));
  return { model, encoder: weights, readStates };
}
