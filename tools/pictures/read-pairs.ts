import type { ReadStates, TokenStates } from '../../domain/encoder.ts';
import type { Look } from '../../domain/pictures.ts';

/** A text beside a picture, as the two models read them. */
export interface Pairing {
  text: TokenStates;
  caption: TokenStates & { words: string };
  /** As in `Sight`. */
  summary: Float32Array;
  gains: Float32Array;
}

export interface Readers {
  look: Look;
  readStates: ReadStates;
}

/** The picture is looked at once, whatever the number of texts. */
export async function readPairs(
  pixels: Uint8Array,
  texts: string[],
  { look, readStates }: Readers,
): Promise<Pairing[]> {
  const { caption: words, summary, gains } = await look(pixels, texts);
  // The network needs a token, even if the model said nothing.
  const caption = { ...(await readStates(words || '…')), words };
  return Promise.all(
    texts.map(async (text, at) => ({
      text: await readStates(text),
      caption,
      summary,
      gains: gains[at] as Float32Array,
    })),
  );
}
