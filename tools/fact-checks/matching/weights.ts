import { z } from 'zod';
import type { Tree } from '../../learning/lambda-mart.ts';

const numbers = z.array(z.number());
const treeSchema: z.ZodType<Tree> = z.lazy(() =>
  z.union([z.number(), z.tuple([z.int().min(0), z.number(), treeSchema, treeSchema])]),
);

export const rankerSchema = z.object({
  /** Raise it with any change to the features. */
  format: z.literal(1),
  /** The SHA-256 of the embedder that it was trained with. The adapter is used with no other. */
  embedder: z.hash('sha256'),
  adapter: z.object({ down: z.array(numbers), up: z.array(numbers) }).optional(),
  /** Of the embedding's cosine and BM25; the trees go on from their sum. */
  blend: numbers.length(2),
  trees: z.array(treeSchema),
  /** Of the cross-encoder's logit. */
  crossEncoder: z.number(),
  /** From a ranking score to a probability, without the cross-encoder and with it. */
  plain: numbers.length(3),
  full: numbers.length(3),
});

export type Ranker = z.infer<typeof rankerSchema>;

export interface MatchWeights {
  ranker: Ranker;
  /** Of the features that `compare` gives. */
  relation: number[];
}
