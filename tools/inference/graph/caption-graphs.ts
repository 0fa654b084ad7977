import { concat } from '../../learning/vectors.ts';
import { readCaptionConfig } from '../models/model-config.ts';
import type { GraphRecipe } from './encoder-graph.ts';
import { product, productsOf, type States } from './linear.ts';
import { normaliseLayer } from './normalise.ts';
import { type OnnxBuilder, Type } from './onnx-builder.ts';

/**
 * SmolVLM's SigLIP encoder and its connector, for one tile of `pixels`. It gives `picture`, the rows that the decoder
 * reads, and `summary`, the mean of the patches' states.
 */
export function writeVisionGraph(graph: OnnxBuilder, recipe: GraphRecipe): void {
  const { weights } = recipe;
  const { vision_config: config, scale_factor: scale } = readCaptionConfig(recipe.config);
  const { hidden_size: width, num_attention_heads: heads } = config;
  const dense = createDense(graph, recipe);
  const root = 'model.vision_model';
  const normalise = (value: string, name: string) => normaliseLayer(graph, weights, name, value, config.layer_norm_eps);

  const constant = (name: string) => {
    const { data, shape } = weights.floats(`${root}.embeddings.${name}`);
    return graph.floats(data, shape);
  };
  const pixels = graph.op('Cast', [graph.input('pixels', Type.UINT8, ['rows', 'columns', 'colours'])], {
    to: Type.FLOAT,
  });
  const centred = graph.op('Sub', [graph.op('Div', [pixels, graph.scalar(127.5)]), graph.scalar(1)]);
  const grid = config.image_size / config.patch_size;
  const patches = cutBlocks(centred, grid, config.patch_size, [0, 2, 4, 1, 3]);
  const kernel = weights.floats(`${root}.embeddings.patch_embedding.weight`).data;
  let states = graph.op('Sum', [
    product(graph, patches, { shape: [width, kernel.length / width], data: kernel }),
    constant('patch_embedding.bias'),
    constant('position_embedding.weight'),
  ]);

  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const prefix = `${root}.encoder.layers.${layer}`;
    const all = dense(normalise(states, `${prefix}.layer_norm1`), ...projectionsOf(prefix));
    const byHead = swap(graph, graph.op('Reshape', [all, graph.integers([0, 3 * heads, -1])]));
    const part = (index: number) => graph.slice(byHead, 0, index * heads, (index + 1) * heads);
    const scores = graph.op('FusedMatMul', [part(0), part(1)], { transB: 1, alpha: { float: (heads / width) ** 0.5 } });
    const context = graph.op('MatMul', [graph.op('Softmax', [scores]), part(2)]);
    const attended = dense({ value: graph.op('Flatten', [swap(graph, context)]) }, `${prefix}.self_attn.out_proj`);
    states = graph.op('Add', [states, attended]);
    const inner = graph.op('Gelu', [dense(normalise(states, `${prefix}.layer_norm2`), `${prefix}.mlp.fc1`)]);
    states = graph.op('Add', [states, dense({ value: inner }, `${prefix}.mlp.fc2`)]);
  }
  const last = normalise(states, `${root}.post_layernorm`).value;
  graph.output('summary', graph.op('ReduceMean', [last, graph.integers([0])]));
  const cells = cutBlocks(last, grid / scale, scale, [0, 2, 1, 3, 4]);
  graph.output('picture', product(graph, cells, weights.floats('model.connector.modality_projection.proj.weight')));

  /** A row for each block of a square that is `across` blocks wide. */
  function cutBlocks(square: string, across: number, size: number, perm: number[]): string {
    const blocks = graph.op('Reshape', [square, graph.integers([across, size, across, size, -1])]);
    return graph.op('Flatten', [graph.op('Transpose', [blocks], { perm })], { axis: 2 });
  }
}

/**
 * SmolVLM's Llama decoder. It reads the rows of `picture` and then `input_ids`, after the tokens whose keys and values
 * are in `past`, and gives theirs as `present`. `scores` are the next token's log-probabilities at the `wanted` rows.
 */
export function writeDecoderGraph(graph: OnnxBuilder, recipe: GraphRecipe): void {
  const { weights } = recipe;
  const { text_config: config } = readCaptionConfig(recipe.config);
  const { num_attention_heads: heads, num_key_value_heads: groups, head_dim: depth } = config;
  const dense = createDense(graph, recipe);
  const root = 'model.text_model';
  const normalise = (value: string, name: string) => normaliseLayer(graph, weights, name, value, config.rms_norm_eps);

  const table = weights.stored(`${root}.embed_tokens.weight`);
  const type = table.dtype === 'BF16' ? Type.BFLOAT16 : table.dtype === 'F16' ? Type.FLOAT16 : Type.FLOAT;
  const ids = graph.input('input_ids', Type.INT32, ['ids']);
  const words = graph.op('Gather', [graph.constant(type, table.shape, table.bytes), ids]);
  const picture = graph.input('picture', Type.FLOAT, ['rows', 'width']);
  let states = graph.op('Concat', [picture, graph.op('Cast', [words], { to: Type.FLOAT })], { axis: 0 });

  const past = graph.input('past', Type.FLOAT, ['past', 'layers', 'kinds', 'depth']);
  const [before, added] = [past, states].map((value) => graph.op('Shape', [value], { end: 1 })) as [string, string];
  const total = graph.op('Add', [before, added]);
  const count = (from: string) => {
    const bounds = [from, total, graph.integers([1])].map((bound) => graph.op('Squeeze', [bound]));
    return graph.op('Cast', [graph.op('Range', bounds)], { to: Type.FLOAT });
  };
  const positions = graph.op('Unsqueeze', [count(before), graph.integers([1])]);
  const ahead = graph.op('Relu', [graph.op('Sub', [count(graph.integers([0])), positions])]);
  const mask = graph.op('Mul', [ahead, graph.scalar(-1e9)]);
  const half = depth / 2;
  const rates = Float32Array.from({ length: depth }, (_, at) => {
    return (at < half ? -1 : 1) * config.rope_theta ** (-(at % half) / half);
  });
  const angles = graph.op('Unsqueeze', [graph.op('Mul', [positions, graph.floats(rates)]), graph.integers([1])]);
  const [cosines, sines] = [graph.op('Cos', [angles]), graph.op('Sin', [angles])];

  const present: string[] = [];
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const prefix = `${root}.layers.${layer}`;
    const all = dense(normalise(states, `${prefix}.input_layernorm`), ...projectionsOf(prefix));
    const byHead = graph.op('Reshape', [all, graph.integers([0, -1, depth])]);
    const turned = rotate(graph.slice(byHead, 1, 0, heads + groups));
    const values = graph.slice(byHead, 1, heads + groups, heads + 2 * groups);
    const own = graph.op('Concat', [graph.slice(turned, 1, heads, heads + groups), values], { axis: 1 });
    present.push(graph.op('Unsqueeze', [own, graph.integers([1])]));
    const earlier = graph.op('Squeeze', [graph.slice(past, 1, layer, layer + 1), graph.integers([1])]);
    const memory = graph.op('Unsqueeze', [
      swap(graph, graph.op('Concat', [earlier, own], { axis: 0 })),
      graph.integers([1]),
    ]);
    const queries = graph.op('Reshape', [
      swap(graph, graph.slice(turned, 1, 0, heads)),
      graph.integers([groups, heads / groups, -1, depth]),
    ]);
    const keys = graph.slice(memory, 0, 0, groups);
    const scores = graph.op('FusedMatMul', [queries, keys], { transB: 1, alpha: { float: depth ** -0.5 } });
    const shares = graph.op('Softmax', [graph.op('Add', [scores, mask])]);
    const context = graph.op('MatMul', [shares, graph.slice(memory, 0, groups, 2 * groups)]);
    const value = graph.op('Flatten', [graph.op('Transpose', [context], { perm: [2, 0, 1, 3] })]);
    states = graph.op('Add', [states, dense({ value }, `${prefix}.self_attn.o_proj`)]);

    const input = normalise(states, `${prefix}.post_attention_layernorm`);
    const both = dense(input, `${prefix}.mlp.gate_proj`, `${prefix}.mlp.up_proj`);
    const size = config.intermediate_size;
    const gate = graph.slice(both, 1, 0, size);
    const opened = graph.op('Mul', [gate, graph.op('Sigmoid', [gate])]);
    const inner = graph.op('Mul', [opened, graph.slice(both, 1, size, 2 * size)]);
    states = graph.op('Add', [states, dense({ value: inner }, `${prefix}.mlp.down_proj`)]);
  }
  graph.output('present', graph.op('Concat', present, { axis: 1 }));
  const wanted = graph.op('Gather', [states, graph.input('wanted', Type.INT32, ['wanted'])]);
  graph.output('scores', graph.op('LogSoftmax', [dense(normalise(wanted, `${root}.norm`), 'lm_head')]));

  /** Rotary positions; the sign of the first half is in its angles. */
  function rotate(value: string): string {
    const swapped = graph.op('Concat', [graph.slice(value, 2, half, depth), graph.slice(value, 2, 0, half)], {
      axis: 2,
    });
    return graph.op('Add', [graph.op('Mul', [value, cosines]), graph.op('Mul', [swapped, sines])]);
  }
}

const projectionsOf = (layer: string) => ['q', 'k', 'v'].map((part) => `${layer}.self_attn.${part}_proj`);

const swap = (graph: OnnxBuilder, value: string) => graph.op('Transpose', [value], { perm: [1, 0, 2] });

/** Several layers that read the same input become one product, with their outputs side by side. */
function createDense(graph: OnnxBuilder, { weights, precision }: GraphRecipe) {
  return (states: States, ...layers: string[]): string => {
    const parts = layers.map((layer) => weights.floats(`${layer}.weight`));
    const data = concat(...parts.map((part) => part.data));
    const inputs = parts[0]?.shape[1] ?? 0;
    const weight = { shape: [data.length / inputs, inputs], data };
    const output = productsOf(graph, states, precision)(weight);
    if (!weights.has(`${layers[0]}.bias`)) return output;
    return graph.op('Add', [
      output,
      graph.floats(concat(...layers.map((layer) => weights.floats(`${layer}.bias`).data))),
    ]);
  };
}
