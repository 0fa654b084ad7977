import sharp from 'sharp';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { PICTURE_LIMITS, PICTURE_SIDE } from '../../domain/pictures.ts';

/** By their first bytes, so that no other of the library's decoders ever runs: an SVG can name files. */
const FORMATS = /^(?:\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|\0\0.{2}ftypavi[fs])/s;

/** Upright, on white and stretched to the model's tile. An animation gives its first frame. */
export async function decodePicture(bytes: Buffer): Promise<Uint8Array> {
  if (!FORMATS.test(bytes.toString('latin1', 0, 12))) {
    throw new FactmendError('invalid-input', 'It is not a JPEG, PNG, WebP, GIF or AVIF picture. Save it as one.');
  }
  const damaged = (cause: unknown): never => {
    const reason = messageOf(cause).split('\n')[0];
    throw new FactmendError('invalid-input', `It is damaged or cut short (${reason}).`, { cause });
  };
  const picture = sharp(bytes, { limitInputPixels: false, failOn: 'error', autoOrient: true });
  const { width, height } = await picture.metadata().catch(damaged);
  if (width * height > PICTURE_LIMITS.pixels) {
    const limit = `${PICTURE_LIMITS.pixels / 1e6} megapixels`;
    throw new FactmendError('too-large', `It is ${width} by ${height} pixels, which is over ${limit}. Scale it down.`);
  }
  const pixels = await picture
    .resize(PICTURE_SIDE, PICTURE_SIDE, { fit: 'fill' })
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .raw({ depth: 'uchar' })
    .toBuffer()
    .catch(damaged);
  // The runtime takes no Buffer.
  return new Uint8Array(pixels);
}
