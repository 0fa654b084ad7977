import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findWitnesses } from '../../../tools/argumentation/find-witnesses.ts';
import { readScope } from '../../../tools/argumentation/read-scope.ts';
import { matchPassages } from '../../../tools/evidence/match-passages.ts';
import { openRequestSources } from '../../../tools/evidence/request-sources.ts';

const query = { statement: 'An adult ticket costs $12.', topics: [], language: 'en' };

function hear(sources: any[]) {
  const { passages } = openRequestSources({ text: '', sources }, 'en');
  return findWitnesses(query, matchPassages(query, passages).all, ['authority', 'specificity', 'recency']).map(
    ({ lead, origin }) => [lead.text, origin.authority, origin.date],
  );
}

const source = fc.record({
  text: fc
    .tuple(
      fc.constantFrom('An adult ticket costs', 'Adult tickets are', 'Tickets cost', 'Tea is'),
      fc.integer({ min: 11, max: 14 }),
    )
    .map(([words, price]) => `${words} $${price}.`),
  authority: fc.constantFrom(0.2, 0.5, 0.9),
  date: fc.constantFrom(undefined, '2020', '2025'),
});

test('the order of the sources does not change who is heard, and a text is heard once', () => {
  fc.assert(
    fc.property(fc.array(source, { minLength: 1, maxLength: 12 }), (sources) => {
      const heard = hear(sources);
      expect(hear(sources.toReversed())).toEqual(heard);
      expect(new Set(heard.map(([text]) => text)).size).toBe(heard.length);
    }),
    { seed: 6, numRuns: 150 },
  );
});

test('near-copies do not crowd out the one source that differs', () => {
  const echoes = [
    'An adult ticket costs',
    'Adult tickets are',
    'A ticket costs',
    'An adult costs',
    'Adult tickets cost',
  ];
  const heard = hear([...echoes.map((words) => `${words} $12.`), 'The ticket for an adult is $15.']);
  expect(heard.map(([text]) => text)).toContain('The ticket for an adult is $15.');
});

test.each([
  ['Sale items can be returned within 14 days.', { subject: ['sale', 'item'], tense: 'present' }],
  ['You can return sale items within 14 days.', { subject: [], limits: ['sale', 'item'] }],
  ['From January 2026, a day pass costs €12.', { subject: ['dai', 'pass'], isDated: false }],
  ['Shipping takes 10 days to Alaska.', { subject: ['ship'], names: ['alaska'] }],
  ['In 2019 a ticket cost $9.', { subject: ['ticket'], years: ['2019'], tense: 'past', isDated: true }],
])('reads what "%s" is about', (text, scope) => {
  expect(readScope(text, 'en')).toMatchObject(scope);
});
