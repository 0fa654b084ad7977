import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../../tools/text/edits.ts';
import { flipNegation } from '../../../tools/text/flip-negation.ts';

const flips = (sentence: string) => flipNegation(sentence).map((edit) => applyEdits(sentence, [edit]));

test.each([
  ['The warranty covers water damage.', 'The warranty does not cover water damage.'],
  ['You need a permit.', 'You do not need a permit.'],
  ['The pool is heated.', 'The pool is not heated.'],
  ['Guests can bring dogs.', 'Guests cannot bring dogs.'],
  ['The app still supports tablets.', 'The app no longer supports tablets.'],
  ['The inn has a sauna.', 'The inn does not have a sauna.'],
  ['They have validated parking.', 'They do not have validated parking.'],
  ['The firm has raised prices.', 'The firm has not raised prices.'],
  ['The drug inhibits growth.', 'The drug does not inhibit growth.'],
  ['The mill has closed.', 'The mill has not closed.'],
  ['Orla won the race in May.', 'Orla did not win the race in May.'],
  ['The fee applies to members.', 'The fee does not apply to members.'],
  ['The board stopped the sale.', 'The board did not stop the sale.'],
])('%s and %s turn into each other', (plain, negated) => {
  expect(flips(plain)).toEqual([negated]);
  expect(flips(negated)).toEqual([plain]);
});

test.each([
  ["You don't need a permit.", 'You need a permit.'],
  ['It won’t rust.', 'It will rust.'],
  ["Don't rinse the filter.", 'Rinse the filter.'],
  ['It does not currently offer any tours.', 'It currently offers some tours.'],
  ['There is no entry fee.', 'There is an entry fee.'],
  ['She never married.', 'She married.'],
  ['It also offers tours.', 'It does not offer tours.'],
])('%s becomes %s', (sentence, flipped) => {
  expect(flips(sentence)[0]).toBe(flipped);
});

test.each(['The costs of the covers.', 'Is it open?', 'It is not only cheap.', ''])(
  '%j has nothing to flip',
  (text) => {
    expect(flips(text)).toEqual([]);
  },
);

test('the clause nearest to the given words comes first', () => {
  const sentence = 'The pool is heated, and the gym is open.';
  expect(flipNegation(sentence, { start: 35, end: 39 })[0]).toEqual({ start: 32, end: 34, replacement: 'is not' });
});

test('every edit changes at least one character of the sentence', () => {
  const words =
    "it you the no not never still is can't does did has covers any yet also longer constructor , May".split(' ');
  const sentences = fc.array(fc.constantFrom(...words), { maxLength: 8 }).map((list) => list.join(' '));
  const property = fc.property(sentences, (sentence) =>
    flipNegation(sentence).every(
      ({ start, end, replacement }) =>
        start < end && end <= sentence.length && replacement !== sentence.slice(start, end),
    ),
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
