import type { Encoder } from '../../../domain/encoder.ts';
import type { Labelled } from '../../../domain/labelled.ts';
import { extractFeatures } from '../features.ts';
import { harmonise } from '../harmonise.ts';
import { labelSentences } from './label-sentences.ts';
import type { Example } from './train-head.ts';

/** One example for each sentence of a labelled answer, with the features that a check would give it. */
export async function prepareExamples(answer: Labelled, encoder: Encoder, layers: number[]): Promise<Example[]> {
  const examples = await Promise.all(
    (await labelSentences(answer)).map(async ({ input, outcomes, faultyWords }) => {
      const features = extractFeatures(input, await encoder.encode(harmonise(input), layers));
      return { features, outcomes, faultyWords, weight: 1 };
    }),
  );
  return examples.filter(({ features }) => features.words.length);
}
