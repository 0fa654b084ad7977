import { expect, test } from 'vitest';
import { isDerivable } from '../../../tools/quantities/derive-quantity.ts';
import { findQuantities } from '../../../tools/quantities/find-quantities.ts';
import { quantityIn } from './quantity-in.ts';

const derives = (claimed: string, known: string) => isDerivable(quantityIn(claimed), findQuantities(known, 'en'));

test.each([
  ['$65', '$40 plus $25'],
  ['$75', '$40, $25 and $10'],
  ['seven people', 'three men and four women'],
  ['$120', '$10 a month for 12 months'],
  ['$80', '$100 less 20%'],
  ['25%', 'rose from 80 to 100'],
  ['30%', '60 of the 200 staff'],
  ['3 percentage points', 'from 5% to 8%'],
  ['79 years', 'born 3 May 1901, died 2 January 1981'],
  ['8 hours', '9:00-17:00'],
  ['2015', 'a five-year lease signed in 2010'],
  ['$49.99', '"amount": 4999'],
  ['5 seconds', '"timeout": 5000'],
])('%s follows from %s', (claimed, known) => {
  expect(derives(claimed, known)).toBe(true);
});

test.each([
  ['$66', '$40 plus $25'],
  ['$65', '€40 plus €25'],
  ['seven rooms', '3 cats, 4 roads, 9 towns, 2 lakes and 5 hills'],
  ['80 years', 'born 3 May 1901, died 2 January 1981'],
])('%s does not follow from %s', (claimed, known) => {
  expect(derives(claimed, known)).toBe(false);
});

test('a long list does not make every number derivable', () => {
  const known = Array.from({ length: 5000 }, (_, n) => `$${100 + n * 7}`).join(', ');
  expect(derives('$20,003', known)).toBe(false);
});
