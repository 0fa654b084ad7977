import { type PictureExample, pictureExampleSchema } from '../../domain/pictures.ts';
import { PICTURE_HEAD } from '../../tools/pictures/picture-head.ts';
import { downloadOptionsOf } from '../open-outside.ts';
import { type SignalTraining, type SignalTrainOptions, trainSignal } from './signal-training.ts';

/** Fits a head to labelled pairs of a text and a picture, for the `pictureHead` setting. */
export function trainPictures(
  examples: Iterable<PictureExample>,
  options: SignalTrainOptions,
): Promise<SignalTraining> {
  return trainSignal(
    {
      kind: PICTURE_HEAD,
      example: pictureExampleSchema,
      async learn(parsed, { settings, encoders, ...rest }) {
        const { weights: encoder, readStates } = await encoders.open(settings.embedder, 'embedding');
        const { weights, look } = await encoders.open(settings.captioner, 'captioning');
        const origins = {
          model: settings.embedder,
          encoder,
          captioner: { model: settings.captioner, encoder: weights },
        };
        const access = { files: true, download: downloadOptionsOf(settings), signal: rest.signal };
        const { fitPictures } = await import('./fit-pictures.ts');
        return fitPictures(parsed, { ...origins, readStates, look, access, ...rest });
      },
    },
    examples,
    options,
  );
}
