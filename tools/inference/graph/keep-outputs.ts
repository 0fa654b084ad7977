import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, TensorProto_DataType, ValueInfoProtoSchema } from 'onnx-buf';

/** A graph of ours without what `outputs` do not need. The runtime runs every node, whichever outputs it is asked for. The output `from` becomes the input `states`. */
export function keepOutputs(bytes: Uint8Array, outputs: string[], from?: string): Uint8Array {
  const model = fromBinary(ModelProtoSchema, bytes);
  const { graph } = model;
  if (!graph) throw new Error('its graph is empty');
  const [given] = graph.node.find(({ output }) => from && output[0] === from)?.input ?? [];
  if (given) {
    for (const node of graph.node) node.input = node.input.map((name) => (name === given ? 'states' : name));
    const value = { case: 'tensorType' as const, value: { elemType: TensorProto_DataType.FLOAT } };
    graph.input.push(create(ValueInfoProtoSchema, { name: 'states', type: { value } }));
  }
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
