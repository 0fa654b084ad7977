import { z } from 'zod';
import { packedSchema, packFloats, unpackFloats } from '../learning/packed-floats.ts';

const MATRICES = ['centre', 'scale', 'word', 'context', 'tag', 'transitions', 'span', 'technique'] as const;
export type MatrixName = (typeof MATRICES)[number];

export const headFileSchema = z.object({
  kind: z.literal('manipulation'),
  format: z.literal(1),
  /** The SHA-256 of the weights of the model that it was trained on. */
  encoder: z.hash('sha256'),
  language: z.string(),
  layers: z.array(z.int()),
  hidden: z.int(),
  /** A text is flagged when one span is `sure`; then all those that are `likely` are reported. */
  thresholds: z.object({ likely: z.number(), sure: z.number() }),
  /** The techniques that a phrase had in training, by a hash of its stems. */
  phrases: z.record(z.string(), z.array(z.int())),
  /** The techniques that stood one inside the other in training, as "outer inner". */
  nested: z.array(z.string()),
  weights: z.record(z.enum(MATRICES), packedSchema),
});

export type HeadFile = z.infer<typeof headFileSchema>;

/** Finds spans and names their techniques, over a frozen encoder. A layer's matrix has a row per unit, bias last. */
export interface ManipulationHead extends Omit<HeadFile, 'kind' | 'format' | 'weights'> {
  weights: Record<MatrixName, Float32Array>;
}

/** `inputs · weightsᵀ`, where `weights` has `units` rows. */
export type Project = (
  inputs: Float32Array,
  weights: Float32Array,
  units: number,
) => Promise<Float32Array> | Float32Array;

export function packHead(head: ManipulationHead): HeadFile {
  return { kind: 'manipulation', format: 1, ...head, weights: mapMatrices(head.weights, packFloats) };
}

export function unpackHead(file: unknown): ManipulationHead {
  const { kind: _kind, format: _format, weights, ...rest } = headFileSchema.parse(file);
  return { ...rest, weights: mapMatrices(weights, unpackFloats) };
}

export function mapMatrices<From, To>(matrices: Record<MatrixName, From>, change: (matrix: From) => To) {
  return Object.fromEntries(MATRICES.map((name) => [name, change(matrices[name])])) as Record<MatrixName, To>;
}

/** The product takes units four at a time. */
export const unitsFor = (outputs: number) => 4 * Math.ceil(outputs / 4);

/** Each row through a ReLU, with a 1 after it for the next layer's bias. */
export function activate(sums: Float32Array, width: number): Float32Array {
  const rows = new Float32Array((sums.length / width) * (width + 1)).fill(1);
  for (let from = 0, to = 0; from < sums.length; to++) {
    for (let unit = 0; unit < width; unit++) rows[to++] = Math.max(0, sums[from++] as number);
  }
  return rows;
}
