import type { PictureExample } from '../../domain/pictures.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { loadPicture, type PictureAccess } from '../../tools/pictures/load-picture.ts';
import { type Pairing, type Readers, readPairs } from '../../tools/pictures/read-pairs.ts';
import { readOpening } from '../../tools/text/read-opening.ts';
import { mapFew } from '../run-requests.ts';
import type { SignalProgress } from './signal-training.ts';

export type SeeOptions = Readers & SignalProgress & { access: PictureAccess };

/** Examples with no words are left out. A file that cannot be read stops it before any picture is captioned. */
export async function seeExamples<Example extends PictureExample>(
  examples: Example[],
  options: SeeOptions,
): Promise<(Example & { pairing: Pairing })[]> {
  const { access, signal, onStep } = options;
  const readable = examples.filter((example) => /\p{L}/u.test(readOpening(example)));
  const byPicture = [...groupBy(readable, ({ image }) => image)];
  const load = ([image, [first]]: (typeof byPicture)[number]) =>
    loadPicture(image, `the picture of example ${first?.id ?? examples.indexOf(first as Example) + 1}`, access);
  const isRemote = ([image]: (typeof byPicture)[number]) => /^https?:/i.test(image);
  await mapFew(
    byPicture.filter((one) => !isRemote(one)),
    async (one) => void (await load(one)),
    { signal },
  );

  const seen = await mapFew(
    byPicture,
    async (one) => {
      const [, own] = one;
      const pairings = await readPairs(await load(one), own.map(readOpening), options);
      return own.map((example, at) => ({ ...example, pairing: pairings[at] as Pairing }));
    },
    { signal, onStep: (done, total) => onStep?.(done, total, 'read') },
  );
  return seen.flat();
}
