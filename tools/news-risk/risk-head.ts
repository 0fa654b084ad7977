import { z } from 'zod';
import { floatsCodec } from '../learning/packed-floats.ts';
import type { HeadKind } from '../storage/signal-heads.ts';

/** Parses a head's file; `encode` makes one. */
export const riskHeadSchema = z.object({
  kind: z.literal('risk'),
  format: z.literal(1),
  /** The embedder that it reads, and the SHA-256 of that model's weights. */
  model: z.string(),
  encoder: z.hash('sha256'),
  languages: z.array(z.string()),
  domains: z.array(z.string()).min(1),
  gated: z.boolean(),
  /** In characters. A longer text is unlike those that it was trained on. */
  longest: z.number(),
  /** A text less near than this to every topic gets no estimate. */
  nearness: z.number(),
  /** Nor does one that `other` scores higher than this. */
  otherness: z.number(),
  /** Multiplies the log-odds, to calibrate them. */
  sharpness: z.number(),
  feelings: floatsCodec,
  spread: floatsCodec,
  spaces: z.record(z.string(), floatsCodec),
  experts: z.record(z.string(), floatsCodec),
  linear: floatsCodec,
  /** Tells other text from news, if the head was shown any. */
  other: floatsCodec.optional(),
});

export type RiskHead = z.output<typeof riskHeadSchema>;

export const RISK_HEAD: HeadKind<RiskHead> = {
  name: 'risk',
  schema: riskHeadSchema,
  loadShipped: () => import('./weights/english.json', { with: { type: 'json' } }),
};
