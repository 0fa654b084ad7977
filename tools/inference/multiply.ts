import { OnnxBuilder, Type } from './graph/onnx-builder.ts';
import type { Tensor } from './graph/safetensors.ts';
import type { Runtime } from './runtime.ts';

export type Multiply = (left: Tensor, right: Tensor) => Promise<Float32Array>;

/** A matrix product by the runtime's kernels, which are some fifty times as fast as a loop. */
export async function createMultiply({ ort }: Runtime, transposed: { transA?: 1; transB?: 1 } = {}): Promise<Multiply> {
  const graph = new OnnxBuilder();
  const operands = [graph.input('left', Type.FLOAT, ['a', 'b']), graph.input('right', Type.FLOAT, ['c', 'd'])];
  graph.output('product', graph.op('Gemm', operands, transposed));
  const session = await ort.InferenceSession.create(graph.toBytes(), { intraOpNumThreads: 1, logSeverityLevel: 3 });
  return async (left, right) => {
    const { product } = await session.run({
      left: new ort.Tensor(left.data, left.shape),
      right: new ort.Tensor(right.data, right.shape),
    });
    return product?.data as Float32Array;
  };
}
