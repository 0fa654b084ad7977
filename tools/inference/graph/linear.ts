import { type OnnxBuilder, Type } from './onnx-builder.ts';
import type { Tensor } from './safetensors.ts';

export type Precision = 'int8' | 'fp32';

/** `x · weightᵀ` for `x` of tokens by width, with the weight stored as PyTorch does: outputs by inputs. */
export function product(graph: OnnxBuilder, x: string, weight: Tensor): string {
  const [outputs = 0, inputs = 0] = weight.shape;
  const data = new Float32Array(weight.data.length);
  for (let out = 0; out < outputs; out++) {
    for (let at = 0; at < inputs; at++) data[at * outputs + out] = weight.data[out * inputs + at] as number;
  }
  return graph.op('MatMul', [x, graph.floats(data, [inputs, outputs])]);
}

/** Tokens by width, with what is known of their range. */
export interface States {
  value: string;
  /** Divides each channel, and multiplies its weights, so that a few huge channels do not use up a token's 8 bits. */
  damping?: Float32Array | undefined;
  /** They come from a GELU, so they are hardly ever negative. */
  activated?: boolean;
}

const GELU_LOWEST = -0.17;
/** The level that stands for zero. After a GELU, most levels go to the positive side. */
const ZERO = { centred: 128, activated: 16 };

/**
 * Gives the products of `states` with any number of weights. In int8, activations are scaled per token, which keeps a
 * pair's result independent of its batch; one scale per tensor changes a fifth of the labels.
 */
export function productsOf(graph: OnnxBuilder, states: States, precision: Precision): (weight: Tensor) => string {
  const { value: x, damping, activated } = states;
  if (precision === 'fp32') return (weight) => product(graph, x, weight);

  const damped = damping ? graph.op('Mul', [x, graph.floats(damping.map((factor) => 1 / factor))]) : x;
  const level = activated ? ZERO.activated : ZERO.centred;
  const stepFor = (extreme: string, levels: number) =>
    graph.op('Mul', [graph.op(extreme, [damped, graph.integers([1])], { keepdims: 0 }), graph.scalar(1 / levels)]);
  const below = activated ? [graph.scalar(GELU_LOWEST / -level)] : [stepFor('ReduceMin', -127), graph.scalar(1e-12)];
  const steps = graph.op('Max', [stepFor('ReduceMax', 255 - level), ...below]);
  const zero = graph.constant(Type.UINT8, [], Uint8Array.of(level));
  const zeros = graph.op('Expand', [zero, graph.op('Shape', [steps])]);
  const quantized = graph.op('QuantizeLinear', [damped, steps, zeros], { axis: 0 });
  const rowSteps = graph.op('Unsqueeze', [steps, graph.integers([1])]);

  return (weight) => {
    const [outputs = 0, inputs = 0] = weight.shape;
    const exact = outlierChannels(weight);
    const factors = damping?.slice() ?? new Float32Array(inputs).fill(1);
    for (const channel of exact) factors[channel] = 0;
    const { levels, scales } = quantizeWeights(weight, factors);
    const matrix = graph.constant(Type.INT8, [inputs, outputs], levels);
    // This operator could apply the steps itself, but it rounds a lone row differently.
    const sums = graph.op('MatMulIntegerToFloat', [quantized, matrix, graph.scalar(1), graph.floats(scales), zero]);
    const result = graph.op('Mul', [sums, rowSteps]);
    if (!exact.length) return result;

    const data = Float32Array.from({ length: outputs * exact.length }, (_, at) => {
      return weight.data[Math.floor(at / exact.length) * inputs + (exact[at % exact.length] as number)] as number;
    });
    const picked = graph.op('Gather', [x, graph.integers(exact)], { axis: 1 });
    return graph.op('Add', [result, product(graph, picked, { shape: [outputs, exact.length], data })]);
  };
}

const OUTLIER_RATIO = 60;
const MAX_OUTLIERS = 32;

/**
 * The input channels to keep in fp32. DeBERTa's feed-forward outputs hold a few weights a thousand times the usual
 * size, beside which the rest of their row would round to zero.
 */
function outlierChannels({ shape: [, inputs = 0], data }: Tensor): number[] {
  const largest = new Float32Array(inputs);
  let total = 0;
  for (let start = 0; start < data.length; start += inputs) {
    for (let at = 0; at < inputs; at++) {
      const size = Math.abs(data[start + at] as number);
      total += size;
      if (size > (largest[at] as number)) largest[at] = size;
    }
  }
  return Array.from(largest, (size, channel) => ({ size, channel }))
    .filter(({ size }) => size > (OUTLIER_RATIO * total) / data.length)
    .sort((a, b) => b.size - a.size)
    .slice(0, MAX_OUTLIERS)
    .map(({ channel }) => channel);
}

/**
 * Transposed, with one scale per output, after multiplying each input channel by its factor. Processors without VNNI
 * add neighbouring products in 16 bits, so the scale keeps the sum of each pair of weights within 8 bits too.
 */
function quantizeWeights({ shape: [outputs = 0, inputs = 0], data }: Tensor, factors: Float32Array) {
  const levels = new Int8Array(data.length);
  const scales = new Float32Array(outputs);
  const row = new Float32Array(inputs);
  for (let out = 0; out < outputs; out++) {
    let largest = 1e-12;
    for (let at = 0; at < inputs; at++) {
      row[at] = (data[out * inputs + at] as number) * (factors[at] as number);
      const pair = (row[at] as number) + (at % 2 ? (row[at - 1] as number) : 0);
      largest = Math.max(largest, Math.abs(row[at] as number), Math.abs(pair));
    }
    scales[out] = largest / 127;
    for (let at = 0; at < inputs; at++) levels[at * outputs + out] = Math.round(((row[at] as number) * 127) / largest);
  }
  return { levels, scales };
}

/** The huge channels after a layer normalisation are those with a large gain, so no sample text is needed. */
export function dampingFor(gain: Float32Array): Float32Array {
  const typical = gain.map(Math.abs).sort()[gain.length >> 1] || 1;
  return gain.map((value) => Math.max(1, Math.abs(value) / typical) ** 0.7);
}
