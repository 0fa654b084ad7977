import { describe, expect, test } from 'vitest';
import type { Request } from '../../src/index.ts';
import { openChecker, quickSettings } from '../support/checker.ts';

type Sources = NonNullable<Request['sources']>;

const factmend = openChecker(quickSettings());

async function weigh(text: string, sources: Sources, checker = factmend) {
  const { claims, repair } = await checker.repair({ text, sources });
  const { verdict, argumentation } = claims[0];
  const statuses = Object.fromEntries(argumentation?.arguments.map(({ source, status }) => [source.id, status]) ?? []);
  return { verdict, mended: repair.text, summary: argumentation?.summary, statuses, claim: claims[0] };
}

const ticket = (price: number) => `An adult ticket costs $${price}.`;
const source = (id: string, price: number, rest = {}) => ({ id, text: ticket(price), ...rest });

describe('preferences', () => {
  const official = source('official', 12, { authority: 0.9, date: '2020-01-01' });
  const recent = source('recent', 15, { date: '2026-01-01' });

  test('a newer price list beats an older one, however it is worded', async () => {
    const text = 'A day pass at Holm Lido costs €9.';
    const older = { title: 'Prices', date: '2022-02-01', text };
    const newer = { title: 'Prices', date: '2026-03-15', text: 'Day passes now cost €12.' };
    expect(await weigh(text, [older, newer])).toMatchObject({
      verdict: 'refuted',
      summary: '"Prices" (2026-03-15) prevails over "Prices" (2022-02-01) because it is newer.',
    });
  });

  test('a newer holder of a role replaces an older one', async () => {
    const sources = [
      { text: 'Ann Holt is the CEO of Varn.', date: '2019' },
      { text: 'Bob Reyes is the CEO of Varn.', date: '2025' },
    ];
    expect((await weigh('The CEO of Varn is Ann Holt.', sources)).mended).toBe('The CEO of Varn is Bob Reyes.');
  });

  test('authority comes before recency, unless the order says otherwise', async () => {
    expect(await weigh(ticket(12), [recent, official])).toMatchObject({
      verdict: 'supported',
      summary: 'Source official prevails over source recent because it has more authority.',
    });
    const checker = openChecker({ prefer: ['recency', 'authority'] });
    expect((await weigh(ticket(12), [recent, official], checker)).mended).toBe(ticket(15));
    await checker.close();
  });

  test('undated against dated is a tie, which shows both sides', async () => {
    const { claim, ...rest } = await weigh(ticket(12), [source('undated', 12), recent]);
    expect(rest).toMatchObject({ verdict: 'disputed', mended: ticket(12) });
    expect(rest.statuses).toEqual({ undated: 'blocked', recent: 'blocked' });
    expect(claim.argumentation.tree.map(({ defeaters }) => defeaters[0].kind)).toEqual(['blocking', 'blocking']);
  });

  test('the later edit of two wiki pages does not make it newer', async () => {
    const pages = [
      source('wikipedia:Lido', 12, { date: '2024-01-01' }),
      source('wikipedia:Holm', 15, { date: '2026-01-01' }),
    ];
    expect((await weigh(ticket(12), pages)).verdict).toBe('disputed');
  });

  test('a newer price for all comers is no exception to the old one, and is not copied', async () => {
    const text = 'Parking costs $5.';
    const sources = [
      { text, date: '2022' },
      { text: 'Parking for guests costs $8.', date: '2026' },
    ];
    expect(await weigh(text, sources)).toMatchObject({ verdict: 'refuted', mended: text });
  });

  test('a paraphrase is not less specific', async () => {
    const text = 'The festival drew 18,000 visitors.';
    for (const other of [
      'The festival attracted 11,000 visitors.',
      'The Orlow lantern festival drew 11,000 visitors.',
    ]) {
      expect((await weigh(text, [text, other])).verdict).toBe('disputed');
    }
  });

  test('copies and near-copies do not add up', async () => {
    const echoes = ['', '', '', 'I think ', 'They say ', 'Apparently ', 'Last I looked, ', 'FYI: '].map((lead) => ({
      text: `${lead}an adult ticket costs $12.`,
      authority: 0.3,
    }));
    expect((await weigh(ticket(12), [...echoes, source('strong', 15, { authority: 0.4 })])).mended).toBe(ticket(15));
  });

  test('a source is reinstated when its defeater is defeated', async () => {
    const blog = { id: 'blog', text: 'One adult ticket costs $12.', authority: 0.2 };
    const { statuses } = await weigh(ticket(12), [blog, recent, official]);
    expect(statuses).toEqual({ official: 'undefeated', recent: 'defeated', blog: 'reinstated' });
  });
});

describe.each([
  ['two documents', (rule: string, exception: string): Sources => [rule, exception]],
  ['one document', (rule: string, exception: string): Sources => [`${rule} ${exception}`]],
])('a rule and its exception in %s', (_, sourcesOf) => {
  test.each([
    ['Returns take 30 days.', 'Sale items can be returned within 14 days.', '30', '14'],
    ['Shipping takes 3 days.', 'Shipping to Alaska takes 10 days.', '3', '10'],
    ['The annual fee is $40.', 'The annual fee for students is $25.', '40', '25'],
  ])('%s %s', async (rule, exception, usual, special) => {
    const sources = sourcesOf(rule, exception);
    expect((await weigh(exception, sources)).verdict).toBe('supported');
    expect((await weigh(exception.replace(special, usual), sources)).mended).toBe(exception);
    expect(await weigh(rule, sources)).toMatchObject({ verdict: 'supported', summary: undefined });
  });
});

describe('no argument at all', () => {
  test('an exception, against the rule, whatever its standing', async () => {
    const exception = { text: 'Sale items can be returned within 14 days.', authority: 1, date: '2026' };
    const text = 'Items can be returned within 30 days.';
    expect(await weigh(text, [{ text, date: '2020' }, exception])).toMatchObject({
      verdict: 'supported',
      statuses: {},
    });
  });

  test('the present, against the past', async () => {
    const text = 'In 2019 the price of an adult ticket was $9.';
    const now = { text: 'The price of an adult ticket is $15.', date: '2026-01-01', authority: 0.9 };
    expect(await weigh(text, [{ text, date: '2019-06-01' }, now])).toMatchObject({ verdict: 'supported' });
    expect((await weigh(text, [now])).verdict).toBe('unsupported');
    expect((await weigh(text, [now, 'In 2019 the price of an adult ticket was $7.'])).mended).toContain('$7');
  });

  test('the article on another company', async () => {
    const sources = [
      { title: 'Varn', text: 'Varn is a maker of lifts. The company took its present name in 1924.' },
      { title: 'Holm', text: 'Holm is a publisher. The company adopted its current name in 1982.', authority: 1 },
    ];
    const mend = async (year: number) => {
      const text = `The company adopted its current name in ${year}.`;
      return (await factmend.repair({ text, question: 'What is the history of Varn?', sources })).repair;
    };
    expect(await mend(1924)).toMatchObject({ verdict: 'supported', edits: [] });
    expect((await mend(1947)).text).toContain('1924');
  });

  test('another product', async () => {
    const text = 'The Stavik shelf holds up to 45 kg.';
    const other = { text: 'The Norrby shelf holds up to 20 kg.', authority: 1 };
    expect(await weigh(text, [other, text])).toMatchObject({ verdict: 'supported', summary: undefined });
    expect((await weigh(text, [other])).verdict).toBe('unsupported');
  });
});

describe('two sources that refute the claim with different values', () => {
  test('repair copies from the one that prevails', async () => {
    const sources = [source('old', 15, { date: '2021' }), source('new', 18, { date: '2025' })];
    for (const order of [sources, sources.toReversed()])
      expect((await weigh(ticket(12), order)).mended).toBe(ticket(18));
  });

  test('and from neither in a tie, even when both outrank a source for the claim', async () => {
    const sources = [source('a', 15), source('b', 18)];
    for (const all of [sources, [...sources, source('weak', 12, { authority: 0.1 })]]) {
      expect(await weigh(ticket(12), all)).toMatchObject({
        verdict: 'refuted',
        mended: ticket(12),
        summary: 'Both source a and source b contradict the claim, but they differ, and neither prevails.',
      });
    }
  });
});

test.each([0.2, 0.5, 0.9])('a private source of authority %d shows only its id', async (authority) => {
  const secret = source('deal', 47, { title: 'Merger', url: 'https://merger.example', date: '1999', private: true });
  const { claim, mended, statuses } = await weigh(ticket(12), [{ ...secret, authority }, ticket(12)]);
  expect(Object.keys(statuses)).toContain('deal');
  expect(JSON.stringify({ ...claim, support: 0, mended })).not.toMatch(/47|merger|1999/i);
});
