import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSentences } from '../../../tools/text/split-sentences.ts';
import { markdown, SEED, textsOf } from './answers.ts';

test.each([
  ['en', 'Dr. B. K. Orrin joined Tarn Inc. in Feb. 2011.', 'She left the U.S.', 'The U.S. Navy called.'],
  ['en', 'Use v1.2.3 (e.g. from a.example/x.html).', 'It is approx. 4.5 MB.', 'See Fig. 2 and no. 3.'],
  [
    'en',
    'It fell.[1]',
    'It rose. [2, 3]',
    '"Stop!" he said.',
    '"Now."',
    'Wait... what?',
    'Take vitamin C.',
    'It helps.',
  ],
  ['en', 'We close at 5 p.m. on Friday.', 'We open at 9 a.m.', 'Guests may wait.'],
  ['ru', 'А. С. Пушкин родился в 1799 г. в Москве.', 'Это стоит 5 тыс. руб.', 'Дорого.'],
  ['de', 'Am 3. Oktober ist z. B. frei.', 'Es kostet 1.299,00 €.'],
  ['fr', 'M. Roux a dit « oui. »', 'Vraiment ?'],
  ['zh', '他说：“好。”', '价格为1.5元！', '真的吗？'],
])('splits %s: %s', (language, ...sentences) => {
  const text = sentences.join(language === 'zh' ? '' : ' ');
  expect(textsOf(text, splitSentences(text, language))).toEqual(sentences);
});

test('a line break ends a sentence unless the line was wrapped', () => {
  const wrapped = 'The ferry leaves the north pier every morning and usually\r\nreturns before dark.';
  const text = `Parking is free\nthe gate is blue\n${wrapped}`;
  expect(textsOf(text, splitSentences(text, 'en'))).toEqual(['Parking is free', 'the gate is blue', wrapped]);
});

test('loses nothing but white space', () => {
  fc.assert(
    fc.property(fc.oneof(markdown, fc.string({ unit: 'grapheme' })), (text) => {
      const sentences = textsOf(text, splitSentences(text, 'en'));
      expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      for (const sentence of sentences) expect(sentence).toBe(sentence.trim() || 'not empty');
    }),
    SEED,
  );
});

test('takes megabytes in its stride', () => {
  expect(splitSentences('Dr. Orrin paid $4.50 for it. '.repeat(100_000), 'en')).toHaveLength(100_000);
});
