import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema } from 'onnx-buf';

/** A graph of ours without what `outputs` do not need. The runtime runs every node, whichever outputs it is asked for. */
export function keepOutputs(bytes: Uint8Array, outputs: string[]): Uint8Array {
  const model = fromBinary(ModelProtoSchema, bytes);
  const { graph } = model;
  if (!graph) throw new Error('its graph is empty');
  const needed = new Set(outputs);
  // Each node comes after those that it reads.
  for (const { input, output } of graph.node.toReversed()) {
    if (output.some((name) => needed.has(name))) for (const name of input) needed.add(name);
  }
  const isNeeded = ({ name }: { name: string }) => needed.has(name);
  graph.node = graph.node.filter(({ output }) => output.some((name) => needed.has(name)));
  graph.initializer = graph.initializer.filter(isNeeded);
  graph.output = graph.output.filter(isNeeded);
  return toBinary(ModelProtoSchema, model);
}
