import { expect, test } from 'vitest';
import { compareQuantities, sameNoun } from '../../../tools/quantities/compare-quantities.ts';
import { quantityIn } from './quantity-in.ts';

test.each([
  ['two weeks', '14 days', 'equal'],
  ['£400k', '400,000 pounds', 'equal'],
  ['$5', 'CAD 5', 'equal'],
  ['March 2026', '2026-03-13', 'equal'],
  ['the 1990s', '1994', 'equal'],
  ['5:30 pm', '5:30', 'equal'],
  ['3 April 2026', '03/04/2026', 'equal'],
  ['$18', '"price": 18', 'equal'],
  ['8 kg', 'up to 8 kg', 'equal'],
  ['2,016 cars', '2016', 'equal'],
  ['1.2 million', '1,234,567', 'compatible'],
  ['12,000', '11,960', 'compatible'],
  ['about 200', '214', 'compatible'],
  ['more than 200', '214', 'compatible'],
  ['a third of them', '34%', 'compatible'],
  ['62 miles', '100 km', 'compatible'],
  ['4 days', '3 to 5 days', 'compatible'],
  ['Wednesday', 'Monday to Friday', 'compatible'],
  ['March 13, 2026', '13 March', 'compatible'],
  ['before May 19, 2018', '2018-05-18', 'compatible'],
  ['after 2017', '1 May 2016', 'conflicts'],
  ['up to 250 GB', '250 MB', 'conflicts'],
  ['200', '214', 'conflicts'],
  ['4 stars', '4.5 stars', 'conflicts'],
  ['250 GB', '250 MB', 'conflicts'],
  ['100 Mb', '100 MB', 'conflicts'],
  ['$18', '€18', 'conflicts'],
  ['5%', '5 percentage points', 'conflicts'],
  ['more than 200', '200', 'conflicts'],
  ['under 50%', '51 %', 'conflicts'],
  ['up to 140 km', 'up to 95 km', 'conflicts'],
  ['1902', '1901–1980', 'conflicts'],
  ['6 pm', '6 am', 'conflicts'],
  ['5 kg', '5 km', 'unrelated'],
  ['1999', '5 cars', 'unrelated'],
  ['March 13, 2026', '2026', 'unrelated'],
])('%s given %s: %s', (claimed, found, comparison) => {
  expect(compareQuantities(quantityIn(claimed), quantityIn(found))).toBe(comparison);
});

test('the ends of ranges are compared with their own kind', () => {
  const closing = quantityIn('9 am to 6 pm', 'en', 1);
  expect([0, 1].map((end) => compareQuantities(closing, quantityIn('9:0-17:0', 'en', end)))).toEqual([
    'unrelated',
    'conflicts',
  ]);
});

test('values do not depend on the language', () => {
  expect(compareQuantities(quantityIn('8.450,50 Euro', 'de'), quantityIn('EUR 8,450.50'))).toBe('equal');
  expect(compareQuantities(quantityIn('80元', 'zh'), quantityIn('45 yuan'))).toBe('conflicts');
});

test('sameNoun looks at the counted noun or the unit', () => {
  expect(sameNoun(quantityIn('two wool blankets'), quantityIn('1 blanket'))).toBe(true);
  expect(sameNoun(quantityIn('5 km'), quantityIn('9 kilometres'))).toBe(true);
  expect(sameNoun(quantityIn('6.6/10'), quantityIn('7 out of 10'))).toBe(true);
  expect(sameNoun(quantityIn('5 cats'), quantityIn('5 dogs'))).toBe(false);
  expect(sameNoun(quantityIn('5'), quantityIn('5'))).toBe(false);
});
