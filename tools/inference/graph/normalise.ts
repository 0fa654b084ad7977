import { dampingFor, type States } from './linear.ts';
import type { OnnxBuilder } from './onnx-builder.ts';
import type { Safetensors } from './safetensors.ts';

/** A layer without a bias is an RMS normalisation, which does not centre. */
export function normaliseLayer(
  graph: OnnxBuilder,
  weights: Safetensors,
  name: string,
  value: string,
  epsilon: number,
): States {
  const gain = weights.floats(`${name}.weight`).data;
  const damping = dampingFor(gain);
  if (weights.has(`${name}.bias`)) {
    // SkipLayerNormalization would take in the residual too, but it is not vectorised and takes ten times as long.
    const operands = [value, graph.floats(gain), graph.floats(weights.floats(`${name}.bias`).data)];
    return { value: graph.op('LayerNormalization', operands, { epsilon: { float: epsilon } }), damping };
  }
  const power = graph.op('ReduceMean', [graph.op('Mul', [value, value]), graph.integers([1])]);
  const factor = graph.op('Pow', [graph.op('Add', [power, graph.scalar(epsilon)]), graph.scalar(-0.5)]);
  return { value: graph.op('Mul', [graph.op('Mul', [value, factor]), graph.floats(gain)]), damping };
}
