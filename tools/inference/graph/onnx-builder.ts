import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  type NodeProtoSchema,
  TensorProto_DataLocation,
  type TensorProtoSchema,
  TensorProto_DataType as Type,
  type ValueInfoProtoSchema,
} from 'onnx-buf';

export { Type };

type Attribute = number | number[] | { float: number };
type Data = Float32Array | Int8Array | Uint8Array | BigInt64Array;

/** Writes a large tensor outside the graph, and says where it went. */
type StoreWeights = (bytes: Uint8Array) => { location: string; offset: number };

const CONTRIB_DOMAIN = 'com.microsoft';
const CONTRIB_OPS = new Set(['BiasGelu', 'FusedMatMul', 'MatMulIntegerToFloat']);
const INLINE_BYTES = 16_384;

/** Builds an ONNX graph. Every method that makes a value returns its name. */
export class OnnxBuilder {
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly #inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #shared = new Map<string, string>();
  readonly #renamed = new Map<string, string>();
  readonly #store: StoreWeights | undefined;

  constructor(store?: StoreWeights) {
    this.#store = store;
  }

  input(name: string, type: Type, dimensions: string[]): string {
    const dim = dimensions.map((value) => ({ value: { case: 'dimParam' as const, value } }));
    this.#inputs.push({ name, type: { value: { case: 'tensorType', value: { elemType: type, shape: { dim } } } } });
    return name;
  }

  output(name: string, value: string): void {
    this.#renamed.set(value, name);
    this.#outputs.push({ name, type: { value: { case: 'tensorType', value: { elemType: Type.FLOAT } } } });
  }

  constant(type: Type, shape: number[], data: Data): string {
    const name = `constant_${this.#constants.length}`;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const tensor = { name, dataType: type, dims: shape.map(BigInt) };
    if (this.#store && bytes.length > INLINE_BYTES) {
      const place = { ...this.#store(bytes), length: bytes.length };
      const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
      this.#constants.push({ ...tensor, dataLocation: TensorProto_DataLocation.EXTERNAL, externalData });
    } else {
      this.#constants.push({ ...tensor, rawData: bytes.slice() });
    }
    return name;
  }

  floats(data: Float32Array, shape = [data.length]): string {
    return this.constant(Type.FLOAT, shape, data);
  }

  scalar(value: number): string {
    return this.#once(`scalar ${value}`, () => this.floats(Float32Array.of(value), []));
  }

  integers(values: number[]): string {
    const data = BigInt64Array.from(values, BigInt);
    return this.#once(`integers ${values}`, () => this.constant(Type.INT64, [values.length], data));
  }

  /** A list of integers, some of them known only at run time. */
  shape(...parts: (number | string)[]): string {
    const values = parts.map((part) => (typeof part === 'number' ? this.integers([part]) : part));
    if (values.length === 1) return values[0] as string;
    return this.#once(`shape ${values}`, () => this.op('Concat', values, { axis: 0 }));
  }

  slice(value: string, axis: number, start: number | string, end: number | string, step = 1): string {
    return this.op('Slice', [value, ...[start, end, axis, step].map((part) => this.shape(part))]);
  }

  op(opType: string, input: string[], attributes: Record<string, Attribute> = {}): string {
    const name = `${opType}_${this.#nodes.length}`;
    const attribute = Object.entries(attributes).map(([key, value]) => toAttribute(key, value));
    const domain = CONTRIB_OPS.has(opType) ? CONTRIB_DOMAIN : '';
    this.#nodes.push({ name, opType, domain, input, output: [name], attribute });
    return name;
  }

  toBytes(): Uint8Array {
    const rename = (names: string[] = []) => names.map((name) => this.#renamed.get(name) ?? name);
    const model = create(ModelProtoSchema, {
      irVersion: 9n,
      producerName: 'factmend',
      opsetImport: [
        { domain: '', version: 20n },
        { domain: CONTRIB_DOMAIN, version: 1n },
      ],
      graph: {
        name: 'factmend',
        node: this.#nodes.map((node) => ({ ...node, input: rename(node.input), output: rename(node.output) })),
        initializer: this.#constants,
        input: this.#inputs,
        output: this.#outputs,
      },
    });
    return toBinary(ModelProtoSchema, model);
  }

  /** A graph loads in a time that grows with its nodes and constants. */
  #once(key: string, make: () => string): string {
    const name = this.#shared.get(key) ?? make();
    this.#shared.set(key, name);
    return name;
  }
}

function toAttribute(name: string, value: Attribute): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return { name, type: AttributeType.FLOAT, f: value.float };
}
