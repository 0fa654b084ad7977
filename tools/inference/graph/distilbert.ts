import type { Safetensors } from './safetensors.ts';

const NAMES: [bert: string | RegExp, distilbert: string][] = [
  ['bert.pooler.dense', 'pre_classifier'],
  [/^bert\./, 'distilbert.'],
  ['encoder.layer', 'transformer.layer'],
  ['self.query', 'q_lin'],
  ['self.key', 'k_lin'],
  ['self.value', 'v_lin'],
  ['attention.output.dense', 'attention.out_lin'],
  ['attention.output.LayerNorm', 'sa_layer_norm'],
  ['intermediate.dense', 'ffn.lin1'],
  ['output.dense', 'ffn.lin2'],
  ['output.LayerNorm', 'output_layer_norm'],
];

const rename = (name: string) => NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), name);

/** DistilBERT's layers are BERT's under other names. */
export function withBertNames(weights: Safetensors): Safetensors {
  return {
    has: (name) => weights.has(rename(name)),
    stored: (name) => weights.stored(rename(name)),
    floats: (name, rows) => weights.floats(rename(name), rows),
  };
}
