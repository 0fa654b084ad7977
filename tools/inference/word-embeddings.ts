import { openSync } from 'node:fs';
import { openSafetensors, type Tensor } from './graph/safetensors.ts';

const NAMES = ['', 'bert.', 'distilbert.', 'deberta.'].map((root) => `${root}embeddings.word_embeddings.weight`);

/** The table is most of a model, so its rows are read from the file as they are needed, and take no memory. */
export function openWordEmbeddings(safetensors: string): (ids: number[]) => Tensor {
  const weights = openSafetensors(openSync(safetensors, 'r'));
  const name = NAMES.find(weights.has);
  if (!name) throw new Error('model.safetensors has no word embeddings');
  return (ids) => weights.floats(name, ids);
}
