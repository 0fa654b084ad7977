import { z } from 'zod';
import { floatsCodec } from '../../learning/packed-floats.ts';

/** The network and the layers that choose, with the SHA-256 of the frozen weights that they were trained on. */
export const extractionHeadSchema = z.object({
  format: z.literal(1),
  encoder: z.string(),
  embedder: z.string(),
  /** Of the weights. */
  hash: z.string(),
  weights: z.record(z.string(), floatsCodec),
});

export type ExtractionHead = z.output<typeof extractionHeadSchema>;

export async function loadExtractionHead(): Promise<ExtractionHead> {
  return extractionHeadSchema.parse((await import('../weights/extraction.json', { with: { type: 'json' } })).default);
}
