import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareQuantities } from '../../../tools/quantities/compare-quantities.ts';
import { restateQuantity } from '../../../tools/quantities/restate-quantity.ts';
import { quantityIn } from './quantity-in.ts';

function restate(text: string, source: string, language = 'en', index = 0): string | undefined {
  const edit = restateQuantity(text, quantityIn(text, language, index), quantityIn(source, language, index), language);
  return edit && text.slice(0, edit.start) + edit.replacement + text.slice(edit.end);
}

test.each([
  ['en', 'Seven people came', '5 people', 'Five people came'],
  ['en', '6 pm', '13:00', '1 pm'],
  ['en', '6 p.m.', '9:30 am', '9:30 a.m.'],
  ['en', '24 hours', '20 minutes', '20 minutes'],
  ['en', '250 GB', '250 MB', '250 MB'],
  ['en', 'a 14-day trial', '8 days', 'an 8-day trial'],
  ['en', 'two weeks', '21 days', 'three weeks'],
  ['en', '1 year', '3 years', '3 years'],
  ['en', 'an hour and a half', '2 hours', 'two hours'],
  ['en', '£2.5m', 'GBP 3,100,000', '£3.1m'],
  ['en', '$310 million', '1.2 billion dollars', '$1.2 billion'],
  ['en', '$18', '18 euros', '€18'],
  ['en', '$49.99', '$39.5', '$39.50'],
  ['en', '99p', '£1.49', '£1.49'],
  ['en', '1,200 staff', '15300', '15,300 staff'],
  ['en', 'has two blankets.', '1', 'has one blanket.'],
  ['en', '13th of Mar. 2026', '2026-05-22', '22nd of May 2026'],
  ['en', '2026-03-13', '2 April 2026', '2026-04-02'],
  ['en', 'March 13, 2026', '14 March', 'March 14, 2026'],
  ['en', 'the 1990s', '1985', 'the 1980s'],
  ['en', 'the 19th century', '1950', 'the 20th century'],
  ['en', 'on Mondays', 'Tuesday', 'on Tuesdays'],
  ['en', '72°F', '30°C', '86°F'],
  ['en', 'up to 140 km', 'up to 95 km', 'up to 95 km'],
  ['en', 'up to 250 GB', '250 MB', 'up to 250 MB'],
  ['ru', '790 рублей', '592 рубля', '592 рубля'],
  ['ru', 'до 5 лет', 'до 3 лет', 'до 3 лет'],
  ['ru', 'в марте', '2 мая', 'в мае'],
  ['zh', '1.2亿元', '9000万元', '9000万元'],
  ['zh', '下午3点', '10:00', '上午10点'],
  ['de', '1.299,00 €', '1499,5 €', '1.499,50 €'],
  ['fr', '1 500 €', '2800 €', '2 800 €'],
])('%s: %s given %s becomes %s', (language, text, source, restated) => {
  expect(restate(text, source, language)).toBe(restated);
});

test.each([
  ['en', 'more than 200', '150'],
  ['en', '500 people', 'more than 800'],
  ['en', '5 kg', '7 km'],
  ['en', 'two weeks', '14 days'],
  ['ru', '5 книг', '2'],
  ['ru', 'за 5 минут', '1 минута'],
])('%s: %s given %s has no clean edit', (language, text, source) => {
  expect(restate(text, source, language)).toBeUndefined();
});

test('only the wrong end of a range changes', () => {
  expect(restate('9 am to 6 pm', '9:0-17:0', 'en', 1)).toBe('9 am to 5 pm');
  expect(restate('10 to 17 million', '12-17 million')).toBe('12 to 17 million');
});

const count = fc.oneof(fc.integer({ min: 2, max: 120 }), fc.integer({ min: 2, max: 9e9 }));
const pairs = fc.oneof(
  fc.tuple(
    fc.constantFrom('twelve cats', '1,200 cats', '2.5 million cats', '40k cats'),
    count.map((n) => `${n} cats`),
  ),
  fc.tuple(
    fc.constantFrom('$5', '£2.5m', '19.99 euros', 'USD 1,000'),
    count.map((n) => `$${n / 100}`),
  ),
  fc.tuple(
    fc.constantFrom('two weeks', '1 hour', 'a 30-day wait'),
    fc.tuple(count, fc.constantFrom('minutes', 'days', 'years')).map((words) => words.join(' ')),
  ),
  fc.tuple(
    fc.constantFrom('6 pm', '09:15', '7:30 a.m.', 'noon'),
    fc.nat(1439).map((n) => new Date(n * 60_000).toISOString().slice(11, 16)),
  ),
  fc.tuple(
    fc.constantFrom('March 13, 2026', '1st Sept. 1999', '2026-03-13', 'May 2020'),
    fc.nat(30_000).map((n) => new Date(n * 86_400_000).toISOString().slice(0, 10)),
  ),
);

test('a conflict is restated into an equal quantity', () => {
  fc.assert(
    fc.property(pairs, ([text, source]) => {
      fc.pre(compareQuantities(quantityIn(text), quantityIn(source)) === 'conflicts');
      expect(compareQuantities(quantityIn(restate(text, source) ?? ''), quantityIn(source))).toBe('equal');
    }),
    { seed: 1, numRuns: 1000 },
  );
});
