import type { PictureExample } from '../../domain/pictures.ts';
import { scoreForecasts } from '../../tools/learning/scorers/score-forecasts.ts';
import { assessPairing } from '../../tools/pictures/assess-pairing.ts';
import { type PictureOptions, trainPictureHead } from '../../tools/pictures/train-picture-head.ts';
import { mainLanguages } from '../../tools/text/main-languages.ts';
import { readOpening } from '../../tools/text/read-opening.ts';
import { holdOutGroups } from './hold-out-groups.ts';
import { type SeeOptions, seeExamples } from './see-examples.ts';

const HELD_OUT_SHARE = 0.2;

/** Trains a head on most of the examples, and scores it on the rest. */
export async function fitPictures(
  examples: PictureExample[],
  options: SeeOptions & Omit<PictureOptions, 'languages' | 'onStep'>,
) {
  const grouped = examples.map((example) => ({ ...example, group: example.group ?? example.image }));
  const split = <Example extends (typeof grouped)[number]>(all: Example[]) =>
    holdOutGroups(all, HELD_OUT_SHARE, ['match', 'mismatch']);
  // Once before the captions too, so that too few examples cost nothing.
  split(grouped);
  const { training, heldOut } = split(await seeExamples(grouped, options));
  const head = await trainPictureHead(training, {
    ...options,
    languages: mainLanguages(training.map(readOpening)),
    onStep: (...step) => options.onStep?.(...step, 'fit'),
  });

  const forecasts = [];
  for (const { group, label, pairing } of heldOut) {
    forecasts.push({
      group,
      faulty: label === 'mismatch',
      risk: (await assessPairing(head, pairing, true)).probability,
    });
  }
  return { head, learnedFrom: training.length, heldOut: { records: forecasts.length, ...scoreForecasts(forecasts) } };
}
