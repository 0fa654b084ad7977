import { z } from 'zod';
import { packedSchema, packFloats, unpackFloats } from '../learning/packed-floats.ts';
import type { Head } from './head.ts';

const headFileSchema = z.object({
  format: z.literal(1),
  layers: z.array(z.int()),
  hidden: z.int(),
  weights: z.object({ word: packedSchema, summary: packedSchema, suspicion: packedSchema, verdict: packedSchema }),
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
  return { format: 1, layers, hidden, weights: mapWeights(weights, packFloats) };
}

export function unpackHead(file: unknown): Head {
  const { layers, hidden, weights } = headFileSchema.parse(file);
  return { layers, hidden, weights: mapWeights(weights, unpackFloats) };
}

export function mapWeights<From, To>(weights: Record<keyof Head['weights'], From>, change: (matrix: From) => To) {
  const { word, summary, suspicion, verdict } = weights;
  return { word: change(word), summary: change(summary), suspicion: change(suspicion), verdict: change(verdict) };
}
