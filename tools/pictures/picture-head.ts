import { z } from 'zod';
import { floatsCodec } from '../learning/packed-floats.ts';
import type { HeadKind } from '../storage/signal-heads.ts';

/** A model that the head reads, and the SHA-256 of its weights. */
const originSchema = z.object({ model: z.string(), encoder: z.hash('sha256') });

/** Parses a head's file; `encode` makes one. Its own `model` is the embedder. */
export const pictureHeadSchema = originSchema.extend({
  kind: z.literal('pictures'),
  format: z.literal(1),
  captioner: originSchema,
  languages: z.array(z.string()),
  /** What is read beside the text: the caption and the picture's own states, the caption, or nothing. */
  branches: z.enum(['all', 'caption', 'none']),
  /** Of the measures, and of the pictures' states. */
  spread: floatsCodec,
  summarySpread: floatsCodec,
  /** Logistic regressions: on all the measures, and for another language on the first alone. */
  measures: floatsCodec,
  foreign: floatsCodec,
  /** SAFE, which learns what the first of those leaves. */
  network: z.record(z.string(), floatsCodec),
});

export type PictureHead = z.output<typeof pictureHeadSchema>;

export const PICTURE_HEAD: HeadKind<PictureHead> = {
  name: 'pictures',
  schema: pictureHeadSchema,
  loadShipped: () => import('./weights/english.json', { with: { type: 'json' } }),
};
