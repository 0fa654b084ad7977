import { expect, test } from 'vitest';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';

const topicsAfter = (text: string, question?: string) =>
  readBlock(`${text} That is all there is.`, startReading({ question }, 'en')).sentences.at(-1)?.topics;

test("a paragraph's subject stays first, however many names follow", () => {
  const text = 'Kestrany is old. Edvard Lunn built bridges. He worked in Orlow, Holm, Vell, Norrby and Stavik.';
  expect(topicsAfter(text)?.[0]).toBe('Edvard Lunn');
  expect(topicsAfter('Although he was Danish, Lunn lived in Orlow.')?.[0]).toBe('Lunn');
  expect(topicsAfter('He worked in Orlow.', 'Who was Edvard Lunn?')?.[0]).toBe('Edvard Lunn');
});

test.each(['Taxes rose.', 'Winners get a medal.', 'Thirty years passed.', 'Latent infection is rare.'])(
  '"%s" names nothing',
  (text) => expect(topicsAfter(text)).toEqual([]),
);

test.each(['Dickens wrote novels.', 'Mars has two moons.', 'Turing broke codes.'])('"%s" opens with a name', (text) =>
  expect(topicsAfter(text)).toEqual([text.split(' ')[0]]),
);
