import { layerName } from '../models/layout.ts';
import type { ModelConfig } from '../models/model-config.ts';
import type { Multiply } from '../multiply.ts';
import { withBertNames } from './distilbert.ts';
import { dampingFor, type Precision, product, productsOf, type States } from './linear.ts';
import { normaliseLayer } from './normalise.ts';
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
 * Writes one layer, counted from 1, of a BERT, DistilBERT or DeBERTa-v2/v3 model, for a batch of inputs that all have
 * `length` tokens. The first reads `words`, their embeddings. Layer N gives `layer_N`, which the next reads, and the
 * last gives `logits` and `summary`, the first token's final state. That of a bare BERT encoder, as sentence embedders
 * are saved, gives `last_hidden_state` instead, and that of a model that answers questions `start_logits` and
 * `end_logits`.
 */
export async function writeEncoderLayer(graph: OnnxBuilder, recipe: GraphRecipe, layer: number): Promise<void> {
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

  const convolves = weights.has(`${root}encoder.conv.conv.weight`);
  // Only the first token of the last layer reaches the classifier.
  const firstOnly = layer === layers && !isBare && !findsSpans;
  const length = graph.input('length', Type.INT64, ['one']);
  const prefix = `${root}encoder.layer.${layer - 1}`;

  const input = layer === 1 ? embed() : takeOver();
  const asking = firstOnly ? { ...input, value: firstToken(input.value) } : input;
  const context = await attend(`${prefix}.attention.self`);
  const attended = addAndNormalise({ value: context }, asking.value, `${prefix}.attention.output`);
  const expand = dense(`${prefix}.intermediate.dense`);
  const expanded = productsOf(graph, attended, precision)(expand.weight);
  const inner = graph.op('BiasGelu', [expanded, graph.floats(expand.bias)]);
  const fed = addAndNormalise({ value: inner, activated: true }, attended.value, `${prefix}.output`);
  const states = layer === 1 && convolves ? convolve(fed) : fed;

  if (layer < layers) return graph.output(layerName(layer), states.value);
  if (isBare) return graph.output('last_hidden_state', states.value);
  if (findsSpans) return outputSpans(exactDense(states.value, 'qa_outputs'));
  graph.output('summary', states.value);
  const pooled = exactDense(states.value, isBert ? 'bert.pooler.dense' : 'pooler.dense');
  const activation = isDistilled ? 'relu' : isBert ? 'tanh' : config.pooler_hidden_act;
  graph.output('logits', exactDense(activate(activation, pooled), 'classifier'));

  function outputSpans(logits: string): void {
    for (const [at, name] of ['start_logits', 'end_logits'].entries()) {
      graph.output(name, graph.op('Reshape', [graph.slice(logits, 1, at, at + 1), graph.shape(-1, length)]));
    }
  }

  function embed(): States {
    const prefix = `${root}embeddings`;
    let sum = graph.input('words', Type.FLOAT, ['batch', 'tokens', 'width']);
    if (config.position_biased_input) {
      sum = graph.op('Add', [sum, graph.slice(constant(`${prefix}.position_embeddings.weight`), 0, 0, length)]);
    }
    if (weights.has(`${prefix}.token_type_embeddings.weight`)) {
      const types = graph.input('token_type_ids', Type.INT64, ['batch', 'tokens']);
      sum = graph.op('Add', [sum, graph.op('Gather', [constant(`${prefix}.token_type_embeddings.weight`), types])]);
    }
    sum = graph.op('Flatten', [sum], { axis: 2 });
    const projection = `${prefix}.embed_proj.weight`;
    return normalise(weights.has(projection) ? product(graph, sum, weights.floats(projection)) : sum, prefix);
  }

  function takeOver(): States {
    const source = layer === 2 && convolves ? 'conv' : `layer.${layer - 2}.output`;
    return {
      value: graph.input(layerName(layer - 1), Type.FLOAT, ['rows', 'width']),
      damping: dampingFor(weights.floats(`${root}encoder.${source}.LayerNorm.weight`).data),
    };
  }

  async function attend(prefix: string): Promise<string> {
    const suffix = isBert ? '' : '_proj';
    const depth = weights.floats(`${prefix}.query${suffix}.bias`).data.length / heads;
    // The attention scale is folded into the queries, of content and of positions alike.
    const scale = 1 / Math.sqrt(depth * (1 + terms.length));
    const project = (name: string, factor = 1) => dense(`${prefix}.${name}`, factor);
    const [query, key, value] = [project(`query${suffix}`, scale), project(`key${suffix}`), project(`value${suffix}`)];
    const swap = (value: string) => graph.op('Transpose', [value], { perm: [0, 2, 1, 3] });
    const ofAll = productsOf(graph, input, precision);
    const byHead = ({ weight, bias }: typeof query, multiply = ofAll, tokens: string | number = length) => {
      const projected = graph.op('Add', [multiply(weight), graph.floats(bias)]);
      return swap(graph.op('Reshape', [projected, graph.shape(-1, tokens, heads, depth)]));
    };
    const queries = firstOnly ? byHead(query, productsOf(graph, asking, precision), 1) : byHead(query);
    const keys = byHead(key);

    let scores = graph.op('FusedMatMul', [queries, keys], { transB: 1 });
    const relative = terms.length && createRelativeScores(graph, config, length, firstOnly);
    for (const term of terms) {
      if (!relative) break;
      const own = () => (term === 'c2p' ? project('pos_key_proj') : project('pos_query_proj', scale));
      const projection = config.share_att_key ? { c2p: key, p2c: query }[term] : own();
      const positions = readPositionEmbeddings(weights, config, epsilon);
      const table = await projectPositions(positions, projection, heads, recipe.multiplyTransposed);
      const content = term === 'c2p' ? queries : keys;
      scores = graph.op('Add', [scores, relative(term, content, graph.floats(table.data, table.shape))]);
    }
    const context = graph.op('MatMul', [graph.op('Softmax', [scores], { axis: -1 }), byHead(value)]);
    return graph.op('Flatten', [swap(context)], { axis: 2 });
  }

  /** DeBERTa-v2's convolution beside its first layer. */
  function convolve(residual: States): States {
    const prefix = `${root}encoder.conv`;
    const kernel = weights.floats(`${prefix}.conv.weight`);
    const padding = Math.floor(((kernel.shape[2] ?? 1) - 1) / 2);
    const swap = (value: string) => graph.op('Transpose', [value], { perm: [0, 2, 1] });
    const operands = [
      swap(bySequence(input.value)),
      graph.floats(kernel.data, kernel.shape),
      constant(`${prefix}.conv.bias`),
    ];
    const convolved = swap(graph.op('Conv', operands, { pads: [padding, padding], group: config.conv_groups }));
    const activated = activate(config.conv_act, graph.op('Flatten', [convolved], { axis: 2 }));
    return normalise(graph.op('Add', [residual.value, activated]), prefix);
  }

  function addAndNormalise(states: States, residual: string, prefix: string): States {
    const { weight, bias } = dense(`${prefix}.dense`);
    const output = graph.op('Add', [productsOf(graph, states, precision)(weight), graph.floats(bias)]);
    return normalise(graph.op('Add', [output, residual]), prefix);
  }

  function normalise(value: string, prefix: string): States {
    return normaliseLayer(graph, weights, `${prefix}.LayerNorm`, value, epsilon);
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
    return graph.op('Reshape', [value, graph.shape(-1, length, width)]);
  }

  function firstToken(value: string): string {
    return graph.op('Flatten', [graph.slice(bySequence(value), 1, 0, 1)], { axis: 2 });
  }
}
