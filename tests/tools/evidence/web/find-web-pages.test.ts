import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createWebFinder } from '../../../../tools/evidence/web/find-web-pages.ts';
import { planSearches } from '../../../../tools/evidence/web/plan-searches.ts';
import { toDay } from '../../../../tools/evidence/web/to-day.ts';
import { readClues } from '../../../../tools/evidence/wikipedia/read-clues.ts';

const claim = (statement: string, rest = {}) => ({ statement, topics: [], language: 'en', ...rest });
const searchesFor = (statement: string, rest = {}) => planSearches(readClues(claim(statement, rest)));
const FOUNDED = claim('Kestrany was founded in 1472.');
const TEXT = 'Kestrany was founded in 1274.';

function open(urls: string[], read: (url: string) => unknown, rules = {}) {
  const search = vi.fn(async () => urls.map((url) => ({ url, title: '', snippet: `${TEXT} It…`, date: undefined })));
  const readPage = vi.fn(async (url: string) => read(url) as { text: string });
  const find = createWebFinder({ search, provider: '', readPage, rules: { allow: [], block: [], ...rules } });
  return { search, readPage, find };
}

test('one search serves when its page speaks to the claim, and a failed page gives way to its snippet', async () => {
  const pages = {
    'https://a.test/': { text: TEXT, date: '2024-05-01T23:30:00-05:00' },
    'https://c.test/': { text: 'Buy shoes.' },
  };
  const urls = ['https://a.test/#top', 'https://a.test', 'https://b.test/', 'https://c.test/', 'https://d.test/'];
  const { find, search, readPage } = open(urls, (url) => pages[url] ?? Promise.reject(new Error('down')));
  const [found, again] = await Promise.all([find(FOUNDED), find(FOUNDED)]);
  expect(found).toMatchObject([
    { text: TEXT, origin: { url: 'https://a.test/', date: '2024-05-01', authority: 0.4 } },
    { text: `${TEXT} It…`, origin: { url: 'https://b.test/', authority: 0.3 } },
  ]);
  expect(again[0]).toBe(found[0]);
  expect([search.mock.calls.length, readPage.mock.calls.length]).toEqual([1, 3]);
});

test('only allowed web addresses are read or cited', async () => {
  const refused = [
    'javascript:alert(1)',
    'nonsense',
    'https://notgov.test/',
    'https://gov.test@x.test/',
    'https://a.Ads.gov.test./',
  ];
  const rules = { allow: ['gov.test'], block: ['ads.gov.test'] };
  const { find, readPage } = open([...refused, 'https://www.gov.test/'], () => ({ text: TEXT }), rules);
  expect((await find(FOUNDED)).map(({ origin }) => origin.url)).toEqual(['https://www.gov.test/']);
  expect(readPage).toHaveBeenCalledOnce();
});

test('no search has the number, and no name is in all of them', () => {
  expect(searchesFor('The Orlow Bridge was designed by Edvard Lunn in 1955.')).toEqual([
    'orlow bridge designed',
    'orlow bridge edvard lunn designed',
    'edvard lunn designed',
  ]);
});

test('nothing private is searched for', () => {
  const statement = 'Quorlin wrote to Jane.Doe@Mailbox.test from +44 20 7946 0958 about the unpaid bill.';
  const all = searchesFor(statement, { question: 'My password is Sunflower, why?', topics: ['Sunflower'] }).join();
  expect(all).toContain('quorlin');
  expect(all).not.toMatch(/jane|doe|mailbox|7946|0958|sunflower|wrote to|about the/i);
});

test('no text becomes syntax', () => {
  const word = fc.oneof(
    fc.constantFrom('!!G', '!Images', ':Fr', '<3', 'site:Quorlin.test', '-Kestrany', 'OR', '"Tarn"'),
    fc.string(),
  );
  const text = fc.array(word).map((words) => words.join(' '));
  const isPlain = (search: string) => search.split(' ').every((word) => /^[a-z\d][a-z\d&+']*$/.test(word));
  fc.assert(
    fc.property(text, text, (statement, topic) => searchesFor(statement, { topics: [topic] }).every(isPlain)),
    { seed: 1 },
  );
});

test.each([
  ['Tue, 11 Mar 2025 17:00:00 GMT', '2025-03-11'],
  ['March 4, 2021', '2021-03-04'],
  ['01/02/2024', undefined],
  ['9999-01-01', undefined],
  ['0001-01-01T00:00:00', undefined],
])('the date %s is %s', (date, day) => expect(toDay(date)).toBe(day));
