import { z } from 'zod';

/** Base64 of little-endian 16-bit integers, each a multiple of `step`. */
export const packedSchema = z.object({ step: z.number(), levels: z.string() });

export function packFloats(values: Float32Array): z.infer<typeof packedSchema> {
  const step = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-9) / 32_767;
  const levels = Int16Array.from(values, (value) => Math.round(value / step));
  return { step, levels: Buffer.from(levels.buffer).toString('base64') };
}

export function unpackFloats({ step, levels }: z.infer<typeof packedSchema>): Float32Array {
  const integers = new Int16Array(new Uint8Array(Buffer.from(levels, 'base64')).buffer);
  return new Float32Array(integers).map((level) => level * step);
}

/** Numbers that are packed in a file and unpacked in memory. */
export const floatsCodec = z.codec(packedSchema, z.custom<Float32Array>(), {
  decode: unpackFloats,
  encode: packFloats,
});
