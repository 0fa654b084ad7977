import { fstatSync, readSync } from 'node:fs';
import { z } from 'zod';

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface StoredTensor {
  dtype: string;
  shape: number[];
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Tensor {
  shape: number[];
  data: Float32Array;
}

export interface Safetensors {
  has(name: string): boolean;
  stored(name: string): StoredTensor;
  /** All of it, or those `rows` of it. */
  floats(name: string, rows?: number[]): Tensor;
}

/** Reads tensors one at a time from an open file, so that a model is never in memory whole. */
export function openSafetensors(file: number): Safetensors {
  const { size } = fstatSync(file);
  const read = (position: number, length: number) => {
    if (position + length > size) throw new Error('model.safetensors is cut short or is not a safetensors file');
    const bytes = new Uint8Array(length);
    readSync(file, bytes, 0, length, position);
    return bytes;
  };
  const headerLength = Number(new DataView(read(0, 8).buffer).getBigUint64(0, true));
  const header: Record<string, unknown> = JSON.parse(new TextDecoder().decode(read(8, headerLength)));

  const stored = (name: string, rows?: number[]): StoredTensor => {
    if (!(name in header)) throw new Error(`model.safetensors has no tensor ${name}`);
    const { dtype, shape, data_offsets: offsets } = entrySchema.parse(header[name]);
    const [start, length] = [8 + headerLength + offsets[0], offsets[1] - offsets[0]];
    if (!rows) return { dtype, shape, bytes: read(start, length) };
    const [count = 1, ...rest] = shape;
    const each = length / count;
    const bytes = new Uint8Array(rows.length * each);
    for (const [at, row] of rows.entries()) {
      if (row >= count) throw new Error(`${name} has no row ${row}`);
      bytes.set(read(start + row * each, each), at * each);
    }
    return { dtype, shape: [rows.length, ...rest], bytes };
  };
  return { has: (name) => name in header, stored, floats: (name, rows) => toFloats(stored(name, rows)) };
}

function toFloats({ dtype, shape, bytes }: StoredTensor): Tensor {
  if (dtype === 'F32') return { shape, data: new Float32Array(bytes.buffer) };
  if (dtype !== 'F16' && dtype !== 'BF16') throw new Error(`weights of type ${dtype} are not supported`);
  const halves = new Uint16Array(bytes.buffer);
  const data = new Float32Array(halves.length);
  halfTables[dtype] ??= buildHalfTable(dtype === 'F16' ? 10 : 7);
  const table = halfTables[dtype];
  for (let at = 0; at < data.length; at++) data[at] = table[halves[at] as number] as number;
  return { shape, data };
}

const halfTables: { F16?: Float32Array; BF16?: Float32Array } = {};

function buildHalfTable(fractionBits: number): Float32Array {
  const bias = 2 ** (14 - fractionBits) - 1;
  return Float32Array.from({ length: 0x10000 }, (_, bits) => {
    const exponent = (bits & 0x7fff) >> fractionBits;
    const fraction = (bits % 2 ** fractionBits) / 2 ** fractionBits;
    const magnitude = exponent ? (1 + fraction) * 2 ** (exponent - bias) : fraction * 2 ** (1 - bias);
    return bits >> 15 ? -magnitude : magnitude;
  });
}
