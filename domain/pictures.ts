import { z } from 'zod';
import { atMost } from './request.ts';
import { strictObject } from './strict-object.ts';

/** In pixels. A picture is stretched to one square tile of the caption model. */
export const PICTURE_SIDE = 512;

/** What a caption model makes of a picture. */
export interface Sight {
  caption: string;
  /** The mean of its patches' states. */
  summary: Float32Array;
  /** For each text, how much likelier each of its tokens is as a caption of this picture than of a blank one, in nats. */
  gains: Float32Array[];
}

/** `pixels` holds red, green and blue bytes, row by row. */
export type Look = (pixels: Uint8Array, texts: string[]) => Promise<Sight>;

export const PICTURE_LIMITS = { count: 8, bytes: 20_000_000, pixels: 64_000_000 } as const;

const imageSchema = z
  .string('expected a data: URL, an http(s) URL or a path')
  .min(1)
  .describe(
    'A JPEG, PNG, WebP, GIF or AVIF picture: a data: URL, a public http(s) URL or, except over HTTP and MCP, a path.',
  );

export const imagesSchema = z
  .array(imageSchema, 'expected a list of pictures')
  .check(atMost(PICTURE_LIMITS.count, 'pictures', 'screen the others in another request'));

export const pictureExampleSchema = strictObject({
  text: z.string('expected the text, as a string'),
  title: z.string().optional(),
  image: imageSchema,
  label: z.enum(['match', 'mismatch'], 'expected match or mismatch; --labels names other values'),
  group: z.coerce.string().optional(),
  id: z.unknown().optional(),
});

export const pictureSchema = z
  .object({
    caption: z.string().describe('What a small model sees in it, in English.'),
    similarity: z.number().describe('Of the text and the picture, from 0 to 1. Unrelated ones are near 0.5.'),
    mismatch: z.boolean().describe('Whether `probability` is above 0.5.'),
    probability: z.number().describe('That the picture is of something else altogether.'),
  })
  .meta({ id: 'Picture' });

export type PictureExample = z.infer<typeof pictureExampleSchema>;
export type Picture = z.infer<typeof pictureSchema>;
