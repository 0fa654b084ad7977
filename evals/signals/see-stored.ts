import { createHash } from 'node:crypto';
import type { Look } from '../../domain/pictures.ts';
import type { Settings } from '../../domain/settings.ts';
import { CAPTION_PROMPT } from '../../prompts/caption.ts';
import { downloadOptionsOf } from '../../src/open-outside.ts';
import { seeExamples } from '../../src/training/see-examples.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { ENCODINGS } from '../paths.ts';
import type { PicturePair } from '../sets/pictures.ts';
import { stored } from '../train/encoding-store.ts';
import { openStoredEmbedder } from './open-stored.ts';

/** Looks at each picture once, however often a recipe or a measurement is run. */
export async function seeStored(encoders: Encoders, settings: Settings, pairs: PicturePair[], folder = ENCODINGS) {
  const { readStates, ...embedder } = await openStoredEmbedder(encoders, settings.embedder, folder);
  const captioner = await encoders.open(settings.captioner, 'captioning');
  const look: Look = (pixels, texts) => {
    const picture = createHash('sha256').update(pixels).digest('hex');
    const inputs = [captioner.weights, GRAPH_VERSION, CAPTION_PROMPT, picture, texts];
    return stored(folder, inputs, () => captioner.look(pixels, texts));
  };
  const access = { files: false, download: downloadOptionsOf(settings) };
  return {
    seen: await seeExamples(pairs, { readStates, look, access }),
    origins: { ...embedder, captioner: { model: settings.captioner, encoder: captioner.weights } },
  };
}
