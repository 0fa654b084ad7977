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

/**
 * The same in int8. Activations are scaled per token, which keeps a pair's result independent of its batch; one scale
 * per tensor changes a fifth of the labels. `damping` divides each input channel, and multiplies its weights, so that
 * a few huge channels do not use up a token's 8 bits.
 */
export function quantizedProduct(graph: OnnxBuilder, x: string, weight: Tensor, damping?: Float32Array): string {
  const [outputs = 0, inputs = 0] = weight.shape;
  const exact = outlierChannels(weight);
  const factors = damping?.slice() ?? new Float32Array(inputs).fill(1);
  for (const channel of exact) factors[channel] = 0;
  const { levels, scales } = quantizeWeights(weight, factors);

  const damped = damping ? graph.op('Mul', [x, graph.floats(damping.map((factor) => 1 / factor))]) : x;
  const lastAxis = graph.integers([1]);
  const largest = graph.op('Max', [
    graph.op('ReduceMax', [damped, lastAxis]),
    graph.op('Neg', [graph.op('ReduceMin', [damped, lastAxis])]),
    graph.scalar(1e-12),
  ]);
  const step = graph.scalar(1 / 127);
  const zero = graph.constant(Type.UINT8, [], Uint8Array.of(128));
  const unit = graph.op('Mul', [damped, graph.op('Reciprocal', [largest])]);
  const quantized = graph.op('QuantizeLinear', [unit, step, zero]);
  const matrix = graph.constant(Type.INT8, [inputs, outputs], levels);
  const sums = graph.op('MatMulIntegerToFloat', [quantized, matrix, step, graph.floats(scales), zero]);
  const result = graph.op('Mul', [sums, largest]);
  if (!exact.length) return result;

  const data = Float32Array.from({ length: outputs * exact.length }, (_, at) => {
    return weight.data[Math.floor(at / exact.length) * inputs + (exact[at % exact.length] as number)] as number;
  });
  const picked = graph.op('Gather', [x, graph.integers(exact)], { axis: 1 });
  return graph.op('Add', [result, product(graph, picked, { shape: [outputs, exact.length], data })]);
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
