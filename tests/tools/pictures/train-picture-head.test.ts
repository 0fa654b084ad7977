import { expect, test } from 'vitest';
import { createRandom } from '../../../tools/learning/random.ts';
import { toUnit } from '../../../tools/learning/vectors.ts';
import { assessPairing } from '../../../tools/pictures/assess-pairing.ts';
import { pictureHeadSchema } from '../../../tools/pictures/picture-head.ts';
import { trainPictureHead } from '../../../tools/pictures/train-picture-head.ts';

const random = createRandom(1);
const noise = (length: number) => new Float32Array(length).map(() => random() - 0.5);
const words = () => ({
  words: 'A thing.',
  vector: toUnit(noise(8)),
  tokens: new Array(3),
  states: Int8Array.from(noise(12), (value) => 32 * value),
});
const origin = { model: 'tiny', encoder: '0'.repeat(64) };

/** Only the picture's own states tell its label. */
function exampleOf(at: number) {
  const summary = noise(16).map((value) => value + (at % 2));
  const pairing = { text: words(), caption: words(), summary, gains: noise(5) };
  return { pairing, label: at % 2 ? ('mismatch' as const) : ('match' as const) };
}

test('both losses teach the network what the measures miss, and the head survives its file', async () => {
  const examples = Array.from({ length: 128 }, (_, at) => exampleOf(at));
  const trained = await trainPictureHead(examples, { ...origin, captioner: origin, languages: ['en'], epochs: 20 });
  const head = pictureHeadSchema.parse(JSON.parse(JSON.stringify(pictureHeadSchema.encode(trained))));
  const unseen = await Promise.all(
    Array.from({ length: 40 }, (_, at) => assessPairing(head, exampleOf(at).pairing, true)),
  );
  expect(unseen.filter(({ mismatch }, at) => mismatch === Boolean(at % 2)).length).toBeGreaterThan(34);
  const gap = unseen.reduce((sum, { similarity }, at) => sum + (at % 2 ? -similarity : similarity) / 20, 0);
  expect(gap).toBeGreaterThan(0.1);
});
