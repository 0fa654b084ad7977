import { z } from 'zod';
import type { Head } from './head.ts';

/** Base64 of little-endian 16-bit integers, each a multiple of `step`. */
const matrixSchema = z.object({ step: z.number(), levels: z.string() });

export const headFileSchema = z.object({
  format: z.literal(1),
  layers: z.array(z.int()),
  hidden: z.int(),
  weights: z.object({ word: matrixSchema, summary: matrixSchema, suspicion: matrixSchema, verdict: matrixSchema }),
});

/** What a user's head was trained on. */
const originSchema = z.object({
  /** The SHA-256 of the model's weights, which decides whether the head fits; `model` is for messages. */
  encoder: z.hash('sha256'),
  model: z.string(),
  setting: z.enum(['model', 'multilingualModel']),
});

export const trainedHeadFileSchema = headFileSchema.extend(originSchema.shape);

export type HeadFile = z.infer<typeof headFileSchema>;
export type HeadOrigin = z.infer<typeof originSchema>;

export function packHead({ layers, hidden, weights }: Head): HeadFile {
  const pack = (values: Float32Array) => {
    const step = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-9) / 32_767;
    const levels = Int16Array.from(values, (value) => Math.round(value / step));
    return { step, levels: Buffer.from(levels.buffer).toString('base64') };
  };
  return { format: 1, layers, hidden, weights: mapWeights(weights, pack) };
}

export function unpackHead(file: unknown): Head {
  const { layers, hidden, weights } = headFileSchema.parse(file);
  const unpack = ({ step, levels }: z.infer<typeof matrixSchema>) => {
    const integers = new Int16Array(new Uint8Array(Buffer.from(levels, 'base64')).buffer);
    return new Float32Array(integers).map((level) => level * step);
  };
  return { layers, hidden, weights: mapWeights(weights, unpack) };
}

export function mapWeights<From, To>(weights: Record<keyof Head['weights'], From>, change: (matrix: From) => To) {
  const { word, summary, suspicion, verdict } = weights;
  return { word: change(word), summary: change(summary), suspicion: change(suspicion), verdict: change(verdict) };
}
