import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexText, SHORTEST, squash } from '../../../../tools/judging/exact/text-index.ts';
import { SEED } from '../../text/answers.ts';

test('finds whole words, whatever their case, accents and spacing', () => {
  const find = indexText('The hard-working Zoë cannot come. Call +442079460000.');
  expect([...find('Hardworking ZOE')]).toEqual([4]);
  expect([...find('Zoë can')]).toEqual([]);
  expect([...find('2079460000')]).toEqual([]);
  expect([...find('20 7946 0000', true)]).toHaveLength(1);
});

test('finds any run of words at its place', () => {
  const words = fc.array(fc.constantFrom('mill', 'Öl', '1902', '水', 'Ёж', 'a', 'İz', '½'), {
    minLength: 1,
    maxLength: 30,
  });
  fc.assert(
    fc.property(words, fc.nat(), fc.nat(8), (all, at, length) => {
      const from = at % all.length;
      const run = all.slice(from, from + length).join(', ');
      fc.pre(squash(run).length >= SHORTEST);
      expect([...indexText(all.join(' '))(run)]).toContain(all.slice(0, from).join(' ').length + Math.sign(from));
    }),
    SEED,
  );
});
