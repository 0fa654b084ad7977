import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareQuantities, isBounded } from '../../../tools/quantities/compare-quantities.ts';
import { isDerivable } from '../../../tools/quantities/derive-quantity.ts';
import { findQuantities } from '../../../tools/quantities/find-quantities.ts';
import { quantityKey } from '../../../tools/quantities/quantity-key.ts';
import { restateQuantity } from '../../../tools/quantities/restate-quantity.ts';
import { quantityIn } from './quantity-in.ts';

test.each([
  ['en', 'twenty-five cats and a dozen eggs', 'number:25 number:12'],
  ['en', 'one hundred and five people', 'number:105'],
  ['en', 'two and a half million', 'number:2500000'],
  ['en', 'an hour and a half', 'duration:5400'],
  ['en', 'two-thirds of them', 'share:66.66666666667'],
  ['en', '£2.5m, or 99p a month', 'GBP:2500000 GBP:0.99'],
  ['en', '10 to 17 million', 'number:10000000 number:17000000'],
  ['en', '$5-10 million', 'USD:5000000 USD:10000000'],
  ['en', '9-5 pm', 'time:540 time:1020'],
  ['en', '2-5 pm', 'time:840 time:1020'],
  ['en', '11:0-17:0', 'time:660 time:1020'],
  ['en', '2026-09-14T22:00:00Z', 'date:20260914 time:1320'],
  ['en', 'March 3-5, 2026', 'date:20260303 date:20260305'],
  ['en', '2010–15', 'date:20100000 date:20150000'],
  ['en', 'the 1990s and the 19th century', 'date:19900000+10 date:18000000+100'],
  ['en', '$ 5 million on May 12 , 2019 , up 50 %', 'USD:5000000 date:20190512 share:50'],
  ['en', '-40°F', 'temperature:-40'],
  ['en', 'v2.4.1 on Friday at noon', 'version:2.4.1 weekday:5 time:720'],
  ['en', 'No one may say which one had COVID-19, a K2 or 5G.', ''],
  ['en', 'First, see passages 1 and 2 on third-party apps.', ''],
  ['ru', 'около пятидесяти тысяч', 'number:50000'],
  ['ru', 'от 10 до 17 млн руб.', 'RUB:10000000 RUB:17000000'],
  ['ru', '13 марта 2026 года в 5 часов вечера', 'date:20260313 time:1020'],
  ['ru', '5 с половиной лет', 'duration:173566800'],
  ['zh', '1.2亿元，三年，百分之五十', 'CNY:120000000 duration:94672800 share:50'],
  ['zh', '三万五个，一百零五天', 'number:35000 duration:9072000'],
  ['zh', '二〇二六年3月13日下午3点20分', 'date:20260313 time:920'],
  ['zh', '一个半小时，三分之一', 'duration:5400 share:33.33333333333'],
  ['zh', '我们一起去，十分重要', ''],
  ['de', '1.299,00 € für zweihundertfünfzig Gäste', 'EUR:1299 number:250'],
  ['de', 'am 13. März von 9 bis 17.30 Uhr', 'date:313 time:540 time:1050'],
  ['de', 'eine halbe Stunde in einem Haus', 'duration:1800'],
  ['fr', '1 500 € pour quatre-vingt-dix-sept personnes', 'EUR:1500 number:97'],
  ['fr', 'de 9 h à 17h30', 'time:540 time:1050'],
  ['fr', 'de 2 à 3 heures', 'duration:7200 duration:10800'],
  ['fr', 'un livre neuf', ''],
  ['es', 'dos mil millones de euros el 13 de marzo de 2026', 'EUR:2000000000 date:20260313'],
  ['ja', '5 kg', 'mass:5000'],
])('%s: reads %s', (language, text, keys) => {
  expect(findQuantities(text, language).map(quantityKey).join(' ')).toBe(keys);
});

test.each([
  ['two weeks', '14 days'],
  ['5 pm', '17:00'],
  ['1.5 kg', '1,500 g'],
  ['$0.99', '99 cents'],
  ['a year', '12 months'],
])('%s and %s have one key', (a, b) => {
  expect(quantityKey(quantityIn(`in ${a}`))).toBe(quantityKey(quantityIn(b)));
});

test('tells a bound from an approximation', () => {
  const texts = ['more than 200', 'up to 8 kg', '18 or older', '14 or more days', '50+', 'about 200', '200'];
  expect(texts.map((text) => isBounded(quantityIn(text)))).toEqual([true, true, true, true, true, false, false]);
});

const PIECES =
  '0 1 5 12 30 000 2026 1990 , . : - / % $ € + ½ a an and half one twenty hundred million third to between over or more pm h m km days pounds March th s v 年 月 点 万 三 多 半 分 之 до тысяч лет hundert Uhr de'.split(
    ' ',
  );
const texts = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc
    .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom('', ' ')), { maxLength: 14, size: 'max' })
    .map((pieces) => pieces.flat().join('')),
);

test('any text gives sorted, disjoint quantities that equal themselves and can be worked with', () => {
  fc.assert(
    fc.property(texts, fc.constantFrom('en', 'ru', 'zh', 'de', 'fr', 'es'), (text, language) => {
      const quantities = findQuantities(text, language);
      let end = 0;
      for (const quantity of quantities) {
        expect(end <= quantity.start && quantity.start < quantity.end && quantity.end <= text.length).toBe(true);
        expect(Number.isFinite(quantity.value)).toBe(true);
        expect(compareQuantities(quantity, quantity)).toBe('equal');
        end = quantity.end;
        isDerivable(quantity, quantities);
        for (const other of quantities) {
          expect(restateQuantity(text, quantity, other, language)?.replacement ?? '').not.toMatch(/undefined|NaN/);
        }
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(['1', '1,', '1.', '1-', 'one ', 'a1', '万三', '1 000 '])('a long run of "%s" takes linear time', (piece) => {
  const before = process.cpuUsage();
  findQuantities(piece.repeat(15_000), piece === '万三' ? 'zh' : 'en');
  expect(process.cpuUsage(before).user).toBeLessThan(4_000_000);
});
