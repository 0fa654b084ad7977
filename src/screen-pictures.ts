import { FactmendError } from '../domain/errors.ts';
import type { Picture } from '../domain/pictures.ts';
import type { ScreenRequest } from '../domain/screen.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { assessPairing } from '../tools/pictures/assess-pairing.ts';
import { loadPicture, type PictureAccess } from '../tools/pictures/load-picture.ts';
import { PICTURE_HEAD, type PictureHead } from '../tools/pictures/picture-head.ts';
import { readPairs } from '../tools/pictures/read-pairs.ts';
import { loadHead } from '../tools/storage/signal-heads.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { readOpening } from '../tools/text/read-opening.ts';
import { openHeadModel } from './open-head-model.ts';
import { downloadOptionsOf } from './open-outside.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

const loaded = new WeakMap<ResolvedSettings, { head: PictureHead; hash: string }>();

/** Every picture is read before the caption model is fetched, so that a bad one costs nothing. */
export async function screenPictures(
  request: ScreenRequest,
  settings: ResolvedSettings,
  encoders: Encoders,
  { files, signal }: Omit<PictureAccess, 'download'>,
) {
  const text = readOpening(request);
  if (!/\p{L}/u.test(text)) {
    throw new FactmendError(
      'invalid-input',
      'There are no words to compare the pictures with. Give a text or a title.',
    );
  }
  const { home, pictureHead } = settings;
  const { head, hash } =
    loaded.get(settings) ?? (await loadHead(PICTURE_HEAD, pictureHead ? { home, nameOrFile: pictureHead } : undefined));
  loaded.set(settings, { head, hash });

  const access = { files, signal, download: downloadOptionsOf(settings) };
  const all: Uint8Array[] = [];
  for (const image of request.images ?? []) all.push(await loadPicture(image, `picture ${all.length + 1}`, access));

  const { look } = await openHeadModel(encoders, 'captioning', settings.captioner, head.captioner);
  const { readStates } = await openHeadModel(encoders, 'embedding', settings.embedder, head);
  const isKnownLanguage = head.languages.includes(languageOf({ text, language: request.language }));
  const pictures: Picture[] = [];
  for (const pixels of all) {
    signal?.throwIfAborted();
    for (const pairing of await readPairs(pixels, [text], { look, readStates })) {
      pictures.push(await assessPairing(head, pairing, isKnownLanguage));
    }
  }
  return { pictures, weights: hash };
}
