import { afterAll, describe, expect, test } from 'vitest';
import { crossExamine } from '../../agents/cross-examine.ts';
import { weighEvidence } from '../../agents/weigh.ts';
import { createJudges } from '../../src/create-judges.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { openRequestSources } from '../../tools/evidence/request-sources.ts';
import { openChecker, suspectsOf } from '../support/checker.ts';

const TODAY = '2026-03-11T09:00:00+01:00';
const WEBINAR = 'The onboarding webinar starts at 14:00 UTC.';
const DELIVERY = 'Your order will be delivered on March 12, 2026.';
const INVOICE = JSON.stringify({ customer: 'Mara Olsen', amount: 4999, currency: 'usd', status: 'paid' });

const settings = resolveSettings({ resultCache: false, threads: 1 });
const encoders = openEncoders(settings);
const { judgeFor } = createJudges(settings, encoders);
afterAll(() => encoders.close());

async function argue(statement: string, source: any, { asOf, closedWorld = true }: any = {}) {
  const passages = openRequestSources({ text: statement, sources: [source].flat() }, 'en').passages;
  const query = { statement, language: 'en', topics: [] };
  const options = { judgeFor, strictness: settings.strictness, preferences: settings, asOf };
  const weighed = await weighEvidence(query, passages, options);
  if (weighed.winner.verdict === 'supported') return weighed.winner;
  return crossExamine({ ...weighed, query, passages }, closedWorld, options);
}

test.each([
  ['The onboarding webinar starts at 10 a.m. EDT.', WEBINAR],
  ['The onboarding webinar starts at 3 pm.', WEBINAR],
  ['Your order will be delivered tomorrow.', DELIVERY],
  ['The Pro plan costs €19.99.', JSON.stringify({ name: 'Pro plan', price_cents: 1999, currency: 'EUR' })],
  ['The bridge reopens today.', { text: 'The bridge reopens tomorrow.', date: '2026-03-10' }],
])('explains "%s"', async (statement, source) => {
  expect(await argue(statement, source, { asOf: TODAY })).toMatchObject({
    verdict: 'supported',
    note: expect.any(String),
  });
});

test.each([
  ['The onboarding webinar starts at 3 pm your time.', WEBINAR, 'time zones'],
  ['Your order will be delivered tomorrow.', DELIVERY, '`asOf`'],
  ['The bridge closed on March 9, 2026.', 'The bridge closed yesterday.', '`date`'],
])('holds "%s"', async (statement, source, cause) => {
  expect(await argue(statement, source)).toMatchObject({ held: true, note: expect.stringContaining(cause) });
});

test('does not hold an invention for having a relative date', async () => {
  const argument = await argue('A technician will phone you tomorrow about a free upgrade.', DELIVERY);
  expect([argument.verdict, argument.held]).toEqual(['unsupported', undefined]);
});

test.each([
  ['The dairy was founded in 1932.', 'The dairy was founded in 1952. Profit rose 11% last year.'],
  ['The shop opens at 11 am.', `The shop opens at 9 am. ${WEBINAR}`],
])('does not hold "%s" for what the source says of something else', async (statement, source) => {
  const { verdict, held } = await argue(statement, source);
  expect([verdict, held]).toEqual(['refuted', undefined]);
});

describe('repair', () => {
  const factmend = openChecker();

  test.each([
    ['Mara Olsen paid $59.99.', INVOICE, 'Mara Olsen paid $49.99.'],
    ['The onboarding webinar starts at 11 a.m. EDT.', WEBINAR, 'The onboarding webinar starts at 10 a.m. EDT.'],
    ['The onboarding webinar starts at 15:00 UTC.', WEBINAR, WEBINAR],
    ['The bike costs $59.99.', 'The bike costs 4999 dollars.', 'The bike costs $4,999.'],
  ])('gives "%s" the value as it counts', async (text, source, mended) => {
    expect((await factmend.repair({ text, sources: [source] })).repair.text).toBe(mended);
  });

  test('spares an explained value beside another error', async () => {
    const report = await factmend.repair({ text: 'Jon Berg paid $49.99.', sources: [INVOICE] });
    expect([suspectsOf(report), report.repair.text]).toEqual([['Jon Berg'], 'Mara Olsen paid $49.99.']);
    expect(INVOICE).toContain(report.claims[0].evidence[0].quote);
  });
});

describe('old evidence', () => {
  const old = (text: string, more = {}) => ({ text, date: '2016-05-01', ...more });
  const PRICE = ['A day pass costs €12.', 'A day pass costs €9.'];

  test.each<[string, any, object, string]>([
    ['The CEO of Norvik is Jon Berg.', old('The CEO of Norvik is Mara Olsen.'), { asOf: TODAY }, 'May 1, 2016'],
    ['Norvik has 500 employees.', 'As of 2016, Norvik has 300 employees.', { closedWorld: false }, 'from 2016'],
    ['A day pass currently costs €12.', old(PRICE[1]), {}, 'May 1, 2016'],
    [PRICE[0], old(PRICE[1], { private: true }), { asOf: TODAY }, 'is over a year old'],
  ])('holds "%s"', async (statement, source, options, date) => {
    const note = expect.stringContaining(date);
    expect(await argue(statement, source, options)).toMatchObject({ verdict: 'refuted', held: true, note });
  });

  test.each<[string, any, string?]>([
    [PRICE[0], old(PRICE[1])],
    [PRICE[0], old(PRICE[1]), '2017-04-01'],
    [PRICE[0], [old(PRICE[0], { date: '2012' }), old(PRICE[1])], TODAY],
    ['The tower is 95 metres tall.', old('The tower is 80 metres tall.'), TODAY],
    ['Norvik hired 500 people.', old('Norvik hired 300 people.'), TODAY],
  ])('does not hold "%s" against %j', async (statement, source, asOf) => {
    const { verdict, held } = await argue(statement, source, { asOf });
    expect([verdict, held]).toEqual(['refuted', undefined]);
  });
});

test('a title that the source does not give is no contradiction', async () => {
  const source = 'Carrow Point Lighthouse was designed by the engineer Edith Marlowe and was first lit on 4 May 1847.';
  const { verdict } = await argue('The tower was designed by Dr. Edith Marlowe and first lit in 1847.', source);
  expect(verdict).toBe('unsupported');
});
