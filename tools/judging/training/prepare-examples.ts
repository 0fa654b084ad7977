import type { Encoder } from '../../../domain/encoder.ts';
import type { Labelled } from '../../../domain/labelled.ts';
import { encodeFeatures } from '../features.ts';
import type { Frame } from '../frame-claim.ts';
import { labelSentences } from './label-sentences.ts';
import type { Example } from './train-head.ts';

export type PreparedExample = Example & { frame: Frame };

/** One example for each sentence of a labelled answer, with the features that a check would give it. */
export async function prepareExamples(
  answer: Labelled,
  encoder: Encoder,
  layers: number[],
): Promise<PreparedExample[]> {
  const examples = await Promise.all(
    (await labelSentences(answer)).map(async ({ frame, outcomes, faultyWords }) => {
      return { frame, outcomes, faultyWords, features: await encodeFeatures(frame.input, encoder, layers) };
    }),
  );
  return examples.filter(({ features }) => features.words.length);
}
