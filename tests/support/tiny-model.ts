import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../../tools/learning/random.ts';

const WIDTH = 32;
const WORDS = '[PAD] [CLS] [SEP] [UNK] the cat dog sat ran on a mat far away .'.split(' ');

const common = {
  hidden_size: WIDTH,
  intermediate_size: 2 * WIDTH,
  num_hidden_layers: 2,
  num_attention_heads: 4,
  vocab_size: WORDS.length,
  max_position_embeddings: 64,
  id2label: { 0: 'contradiction', 1: 'entailment', 2: 'neutral' },
};
const deberta = {
  ...common,
  model_type: 'deberta-v2',
  pooler_hidden_size: WIDTH,
  relative_attention: true,
  pos_att_type: ['p2c', 'c2p'],
};

export const TINY_CONFIGS = {
  bert: { ...common, model_type: 'bert', type_vocab_size: 2 },
  distilbert: {
    model_type: 'distilbert',
    dim: WIDTH,
    hidden_dim: 2 * WIDTH,
    n_layers: 2,
    n_heads: 4,
    vocab_size: WORDS.length,
    max_position_embeddings: 64,
    id2label: common.id2label,
  },
  'deberta-v3': {
    ...deberta,
    position_buckets: 16,
    share_att_key: true,
    norm_rel_ebd: 'layer_norm',
    position_biased_input: false,
  },
  'deberta-v2': { ...deberta, conv_kernel_size: 3, conv_act: 'gelu', type_vocab_size: 2, embedding_size: 16 },
};

const HEADS = {
  nli: { layer: 'classifier', outputs: 3, config: {} },
  embedding: { layer: 'classifier', outputs: 1, config: {} },
  ranking: { layer: 'classifier', outputs: 1, config: { id2label: { 0: 'LABEL_0' } } },
  answering: {
    layer: 'qa_outputs',
    outputs: 2,
    config: { id2label: undefined, architectures: ['TinyForQuestionAnswering'] },
  },
};

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'factmend-test-'));

/** Writes a two-layer model with seeded random weights, laid out as transformers saves one. */
export function writeTinyModel(
  family: keyof typeof TINY_CONFIGS,
  folder = temporaryFolder(),
  seed = 1,
  use: keyof typeof HEADS = 'nli',
): string {
  const head = HEADS[use];
  const config: any = { ...TINY_CONFIGS[family], ...head.config };
  const shapes: Record<string, number[]> = {};
  const dense = (name: string, outputs = WIDTH, inputs = WIDTH) =>
    Object.assign(shapes, { [`${name}.weight`]: [outputs, inputs], [`${name}.bias`]: [outputs] });
  const norm = (prefix: string, name = 'LayerNorm') =>
    Object.assign(shapes, { [`${prefix}.${name}.weight`]: [WIDTH], [`${prefix}.${name}.bias`]: [WIDTH] });

  const root = family.replace(/-.*/, '');
  const embedding = config.embedding_size ?? WIDTH;
  shapes[`${root}.embeddings.word_embeddings.weight`] = [WORDS.length, embedding];
  if (family !== 'deberta-v3') shapes[`${root}.embeddings.position_embeddings.weight`] = [64, embedding];
  if (config.type_vocab_size) shapes[`${root}.embeddings.token_type_embeddings.weight`] = [2, embedding];
  norm(`${root}.embeddings`);
  const projections = {
    bert: 'query key value',
    distilbert: 'q_lin k_lin v_lin out_lin',
    'deberta-v3': 'query_proj key_proj value_proj',
    'deberta-v2': 'query_proj key_proj value_proj pos_key_proj pos_query_proj',
  }[family];
  for (const layer of [0, 1]) {
    if (family === 'distilbert') {
      const prefix = `distilbert.transformer.layer.${layer}`;
      for (const name of projections.split(' ')) dense(`${prefix}.attention.${name}`);
      norm(prefix, 'sa_layer_norm');
      dense(`${prefix}.ffn.lin1`, 2 * WIDTH);
      dense(`${prefix}.ffn.lin2`, WIDTH, 2 * WIDTH);
      norm(prefix, 'output_layer_norm');
      continue;
    }
    const prefix = `${root}.encoder.layer.${layer}`;
    for (const name of projections.split(' ')) dense(`${prefix}.attention.self.${name}`);
    dense(`${prefix}.attention.output.dense`);
    norm(`${prefix}.attention.output`);
    dense(`${prefix}.intermediate.dense`, 2 * WIDTH);
    dense(`${prefix}.output.dense`, WIDTH, 2 * WIDTH);
    norm(`${prefix}.output`);
  }
  if (root === 'deberta')
    shapes['deberta.encoder.rel_embeddings.weight'] = [2 * (config.position_buckets ?? 64), WIDTH];
  if (family === 'deberta-v3') norm('deberta.encoder');
  if (family === 'deberta-v2') {
    shapes['deberta.embeddings.embed_proj.weight'] = [WIDTH, embedding];
    shapes['deberta.encoder.conv.conv.weight'] = [WIDTH, WIDTH, 3];
    shapes['deberta.encoder.conv.conv.bias'] = [WIDTH];
    norm('deberta.encoder.conv');
  }
  if (use !== 'answering') dense({ bert: 'bert.pooler.dense', distilbert: 'pre_classifier' }[root] ?? 'pooler.dense');
  dense(head.layer, head.outputs);

  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer()));
  const bare = Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name.replace(/^bert\./, ''), shape]));
  writeFileSync(
    join(folder, 'model.safetensors'),
    safetensors(use === 'embedding' ? bare : shapes, createRandom(seed)),
  );
  return folder;
}

function safetensors(shapes: Record<string, number[]>, random: () => number): Buffer {
  let offset = 0;
  const header: Record<string, unknown> = { __metadata__: { format: 'pt' } };
  const tensors = Object.entries(shapes).map(([name, shape]) => {
    const centre = /norm\.weight$/i.test(name) ? 1 : 0;
    const data = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => centre + 0.6 * (random() - 0.5));
    header[name] = { dtype: 'F32', shape, data_offsets: [offset, offset + data.byteLength] };
    offset += data.byteLength;
    return Buffer.from(data.buffer);
  });
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...tensors]);
}

function tokenizer() {
  return {
    version: '1.0',
    added_tokens: [],
    normalizer: { type: 'Lowercase' },
    pre_tokenizer: { type: 'Whitespace' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
    model: { type: 'WordLevel', unk_token: '[UNK]', vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])) },
  };
}
