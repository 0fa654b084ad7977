import { dampingFor } from './linear.ts';
import type { OnnxBuilder } from './onnx-builder.ts';
import type { Safetensors } from './safetensors.ts';

/** Tokens by width, with the damping that its channels need before they are quantized. */
export interface States {
  value: string;
  damping?: Float32Array | undefined;
}

/**
 * Spelled out, because the runtime's own layer normalisation is not vectorised and takes a sixth of a run. A layer
 * without a bias is an RMS normalisation, which does not centre.
 */
export function normaliseLayer(graph: OnnxBuilder, weights: Safetensors, name: string, value: string, epsilon: number) {
  const gain = weights.floats(`${name}.weight`).data;
  const bias = weights.has(`${name}.bias`) && weights.floats(`${name}.bias`).data;
  const mean = (of: string) => graph.op('ReduceMean', [of, graph.integers([1])]);
  const centred = bias ? graph.op('Sub', [value, mean(value)]) : value;
  const variance = graph.op('Add', [mean(graph.op('Mul', [centred, centred])), graph.scalar(epsilon)]);
  const standard = graph.op('Mul', [centred, graph.op('Pow', [variance, graph.scalar(-0.5)])]);
  const scaled = graph.op('Mul', [standard, graph.floats(gain)]);
  return { value: bias ? graph.op('Add', [scaled, graph.floats(bias)]) : scaled, damping: dampingFor(gain) };
}
