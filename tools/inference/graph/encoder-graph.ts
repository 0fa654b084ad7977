import { concat } from '../../learning/vectors.ts';
import type { ModelConfig } from '../models/model-config.ts';
import type { Multiply } from '../multiply.ts';
import { withBertNames } from './distilbert.ts';
import { type Precision, product, quantizedProduct } from './linear.ts';
import { normaliseLayer, type States } from './normalise.ts';
import { type OnnxBuilder, Type } from './onnx-builder.ts';
import { projectPositions, readPositionEmbeddings } from './position-tables.ts';
import { createRelativeScores } from './relative-positions.ts';
import type { Safetensors, Tensor } from './safetensors.ts';

export interface GraphRecipe {
  config: ModelConfig;
  weights: Safetensors;
  precision: Precision;
  multiplyTransposed: Multiply;
}

const ACTIVATIONS: Record<string, string> = { gelu: 'Gelu', tanh: 'Tanh', relu: 'Relu' };

/**
 * Writes a BERT, DistilBERT or DeBERTa-v2/v3 classifier. Its inputs and `logits` are those of a transformers export; it
 * also gives `layer_N`, the token states after each layer but the last, and `summary`, the first token's final state.
 * A bare BERT encoder, as sentence embedders are saved, gives `last_hidden_state` instead, and a model that answers
 * questions gives `start_logits` and `end_logits`.
 */
export async function writeEncoderGraph(graph: OnnxBuilder, recipe: GraphRecipe): Promise<void> {
  const { config, precision } = recipe;
  const isDistilled = config.model_type === 'distilbert';
  const isBert = isDistilled || config.model_type === 'bert';
  const weights = isDistilled ? withBertNames(recipe.weights) : recipe.weights;
  const findsSpans = weights.has('qa_outputs.weight');
  const isBare = weights.has('embeddings.word_embeddings.weight');
  const root = isBare ? '' : isBert ? 'bert.' : 'deberta.';
  const epsilon = config.layer_norm_eps ?? (isBert ? 1e-12 : 1e-7);
  const { hidden_size: width, num_attention_heads: heads, num_hidden_layers: layers } = config;
  const terms = (['c2p', 'p2c'] as const).filter((t) => config.relative_attention && config.pos_att_type?.includes(t));

  const [ids, mask] = [tokenInput('input_ids'), tokenInput('attention_mask')];
  const length = graph.op('Shape', [ids], { start: 1 });
  const present = graph.op('Cast', [mask], { to: Type.FLOAT });
  const maskBias = graph.op('Unsqueeze', [
    graph.op('Mul', [graph.op('Sub', [present, graph.scalar(1)]), graph.scalar(1e30)]),
    graph.integers([1, 2]),
  ]);
  const relative = terms.length
    ? { scores: createRelativeScores(graph, config, length), table: readPositionEmbeddings(weights, config, epsilon) }
    : undefined;

  const embedded = embed();
  let states = embedded;
  for (let layer = 0; layer < layers; layer++) {
    const prefix = `${root}encoder.layer.${layer}`;
    // Only the first token of the last layer reaches the classifier.
    const kept = layer === layers - 1 && !isBare && !findsSpans ? firstToken : (value: string) => value;
    const context = kept(await attend(states, `${prefix}.attention.self`));
    const attended = addAndNormalise({ value: context }, kept(states.value), `${prefix}.attention.output`);
    const expand = dense(`${prefix}.intermediate.dense`);
    const inner = graph.op('BiasGelu', [multiply(attended, expand.weight), graph.floats(expand.bias)]);
    states = addAndNormalise({ value: inner }, attended.value, `${prefix}.output`);
    if (layer === 0 && weights.has(`${root}encoder.conv.conv.weight`)) states = convolve(embedded, states);
    if (layer < layers - 1) graph.output(`layer_${layer + 1}`, states.value);
  }
  if (isBare) return graph.output('last_hidden_state', states.value);
  if (findsSpans) return outputSpans(exactDense(states.value, 'qa_outputs'));
  graph.output('summary', states.value);
  const pooled = exactDense(states.value, isBert ? 'bert.pooler.dense' : 'pooler.dense');
  const activation = isDistilled ? 'relu' : isBert ? 'tanh' : config.pooler_hidden_act;
  graph.output('logits', exactDense(activate(activation, pooled), 'classifier'));

  function outputSpans(logits: string): void {
    for (const [at, name] of ['start_logits', 'end_logits'].entries()) {
      graph.output(name, graph.op('Reshape', [graph.slice(logits, 1, at, at + 1), graph.op('Shape', [ids])]));
    }
  }

  function tokenInput(name: string): string {
    return graph.input(name, Type.INT64, ['batch', 'length']);
  }

  function embed(): States {
    const prefix = `${root}embeddings`;
    let sum = lookUp(`${prefix}.word_embeddings.weight`, ids);
    if (config.position_biased_input) {
      sum = graph.op('Add', [sum, graph.slice(constant(`${prefix}.position_embeddings.weight`), 0, 0, length)]);
    }
    if (weights.has(`${prefix}.token_type_embeddings.weight`)) {
      sum = graph.op('Add', [sum, lookUp(`${prefix}.token_type_embeddings.weight`, tokenInput('token_type_ids'))]);
    }
    sum = graph.op('Flatten', [sum], { axis: 2 });
    const projection = `${prefix}.embed_proj.weight`;
    return normalise(weights.has(projection) ? product(graph, sum, weights.floats(projection)) : sum, prefix);
  }

  /** Half-precision tables stay so: they are most of the file, and few of their rows are ever read. */
  function lookUp(name: string, indices: string): string {
    const { dtype, shape, bytes } = weights.stored(name);
    const table = dtype === 'F16' ? graph.constant(Type.FLOAT16, shape, bytes) : constant(name);
    return graph.op('Cast', [graph.op('Gather', [table, indices])], { to: Type.FLOAT });
  }

  async function attend(input: States, prefix: string): Promise<string> {
    const suffix = isBert ? '' : '_proj';
    const depth = dense(`${prefix}.query${suffix}`).bias.length / heads;
    // The attention scale is folded into the queries, of content and of positions alike.
    const scale = 1 / Math.sqrt(depth * (1 + terms.length));
    const project = (name: string, factor = 1) => dense(`${prefix}.${name}`, factor);
    const [query, key, value] = [project(`query${suffix}`, scale), project(`key${suffix}`), project(`value${suffix}`)];
    const stacked = {
      shape: [3 * heads * depth, width],
      data: concat(...[query, key, value].map((p) => p.weight.data)),
    };
    const bias = graph.floats(concat(query.bias, key.bias, value.bias));
    const all = graph.op('Add', [multiply(input, stacked), bias]);
    const split = graph.op('Reshape', [all, graph.shape(-1, length, 3 * heads, depth)]);
    const byHead = graph.op('Transpose', [split], { perm: [0, 2, 1, 3] });
    const part = (index: number) => graph.slice(byHead, 1, index * heads, (index + 1) * heads);
    const [queries, keys] = [part(0), part(1)];

    let scores = graph.op('Add', [graph.op('FusedMatMul', [queries, keys], { transB: 1 }), maskBias]);
    for (const term of terms) {
      if (!relative) break;
      const own = () => (term === 'c2p' ? project('pos_key_proj') : project('pos_query_proj', scale));
      const projection = config.share_att_key ? { c2p: key, p2c: query }[term] : own();
      const table = await projectPositions(relative.table, projection, heads, recipe.multiplyTransposed);
      const content = term === 'c2p' ? queries : keys;
      scores = graph.op('Add', [scores, relative.scores(term, content, graph.floats(table.data, table.shape))]);
    }
    const context = graph.op('MatMul', [graph.op('Softmax', [scores], { axis: -1 }), part(2)]);
    return graph.op('Flatten', [graph.op('Transpose', [context], { perm: [0, 2, 1, 3] })], { axis: 2 });
  }

  /** DeBERTa-v2's convolution beside its first layer. */
  function convolve(input: States, residual: States): States {
    const prefix = `${root}encoder.conv`;
    const kernel = weights.floats(`${prefix}.conv.weight`);
    const padding = Math.floor(((kernel.shape[2] ?? 1) - 1) / 2);
    const masked = graph.op('Mul', [bySequence(input.value), graph.op('Unsqueeze', [present, graph.integers([2])])]);
    const swap = (value: string) => graph.op('Transpose', [value], { perm: [0, 2, 1] });
    const operands = [swap(masked), graph.floats(kernel.data, kernel.shape), constant(`${prefix}.conv.bias`)];
    const convolved = swap(graph.op('Conv', operands, { pads: [padding, padding], group: config.conv_groups }));
    const activated = activate(config.conv_act, graph.op('Flatten', [convolved], { axis: 2 }));
    return normalise(graph.op('Add', [residual.value, activated]), prefix);
  }

  function addAndNormalise(input: States, residual: string, prefix: string): States {
    const { weight, bias } = dense(`${prefix}.dense`);
    const output = graph.op('Add', [multiply(input, weight), graph.floats(bias)]);
    return normalise(graph.op('Add', [output, residual]), prefix);
  }

  function normalise(value: string, prefix: string): States {
    return normaliseLayer(graph, weights, `${prefix}.LayerNorm`, value, epsilon);
  }

  function multiply({ value, damping }: States, weight: Tensor): string {
    return precision === 'int8' ? quantizedProduct(graph, value, weight, damping) : product(graph, value, weight);
  }

  function exactDense(value: string, prefix: string): string {
    const { weight, bias } = dense(prefix);
    return graph.op('Add', [product(graph, value, weight), graph.floats(bias)]);
  }

  function dense(prefix: string, factor = 1): { weight: Tensor; bias: Float32Array } {
    const scaled = (data: Float32Array) => (factor === 1 ? data : data.map((value) => value * factor));
    const { shape, data } = weights.floats(`${prefix}.weight`);
    return { weight: { shape, data: scaled(data) }, bias: scaled(weights.floats(`${prefix}.bias`).data) };
  }

  function constant(name: string): string {
    const { data, shape } = weights.floats(name);
    return graph.floats(data, shape);
  }

  function activate(name: string, value: string): string {
    const op = ACTIVATIONS[name];
    if (!op) throw new Error(`the activation ${name} is not supported`);
    return graph.op(op, [value]);
  }

  function bySequence(value: string): string {
    return graph.op('Reshape', [value, graph.shape(graph.op('Shape', [ids]), -1)]);
  }

  function firstToken(value: string): string {
    return graph.op('Flatten', [graph.slice(bySequence(value), 1, 0, 1)], { axis: 2 });
  }
}
