import * as chrono from 'chrono-node';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitPassages } from '../../../../tools/evidence/passages/split-passages.ts';
import { createRecounter } from '../../../../tools/judging/recount/create-recounter.ts';

/** A Wednesday. */
const TODAY = '2026-03-11T09:00:00+01:00';

function recount(statement: string, source: string | object, { asOf, date, language = 'en' }: any = {}) {
  const text = typeof source === 'string' ? source : JSON.stringify(source);
  const passages = splitPassages({ text, origin: { id: '1', date, authority: 0.5, private: false } }, language);
  const all = passages.map(createRecounter({ statement, language, topics: [] }, passages, asOf, chrono));
  expect(all.map(({ passage }) => passage.quote)).toEqual(passages.map(({ quote }) => quote));
  return {
    text: all.map(({ passage }) => passage.text).join(' '),
    isChanged: all.some(({ causes }) => causes.length),
    doubted: all.flatMap(({ doubts }) => doubts.map(({ start, end }) => statement.slice(start, end))),
  };
}

describe('converts', () => {
  test.each<[string, string | object, string, object?]>([
    ['You paid $49.99.', { amount: 4999 }, 'amount: $49.99'],
    ['You paid $59.99.', { amount: 4999, tax: 400 }, 'amount: $49.99; tax: $4.00'],
    ['It costs €25.', { price_cents: 1999 }, 'price: €19.99'],
    ['It costs $5.', { amount: 4999, currency: 'KWD' }, '4.999'],
    ['It is at 11 a.m. EDT.', 'It is at 14:00 UTC.', 'at 10 AM EDT'],
    ['It is at 9 am ET.', 'It is on 5 January 2026 at 14:00 UTC.', 'at 9 am ET'],
    ['It is at 9 am ET.', 'It is on 5 July 2026 at 14:00 UTC.', 'at 10 AM ET'],
    ['It is at 10 am EST.', 'It is on 5 July 2026 at 14:00 UTC.', 'at 10 am EST'],
    ['It is at 7:30 pm IST.', 'All times are UTC. It is at 14:00.', 'at 7:30 pm IST'],
    [
      'It is at 3 pm London time.',
      { start: '10:00', timezone: 'America/New_York' },
      '2 PM; timezone: London time',
      { asOf: TODAY },
    ],
    ['It is at 3 pm your time.', 'It is at 14:00 UTC.', 'at 3 pm your time', { asOf: TODAY }],
    ['It runs from 9 am to 11 am PDT.', 'It runs from 16:00 to 18:00 UTC.', 'from 9 am to 11 am PDT'],
    ['It is at 8 am JST.', 'It is on Saturday, 14 March 2026 at 23:00 UTC.', 'Sunday, March 15, 2026 at 8 am JST'],
    ['It is at 8 am JST.', 'It is on 14 March 2026. It begins at 23:00 UTC.', 'March 15, 2026, 8 am JST'],
    ['It is at 12:00 UTC.', { at: '2026-03-14T23:30:00.120+02:00' }, 'March 14, 2026, 21:30 UTC'],
    ['It ends on March 1.', { expires_at: 1773498600 }, 'March 14, 2026, 14:30 UTC'],
    ['It ends on March 1.', { expires_at: 1773498600000 }, 'March 14, 2026, 14:30 UTC'],
    ['It ships tomorrow.', { ships: '2026-03-11T23:30:00Z' }, 'ships: tomorrow', { asOf: TODAY }],
    ['It is next Friday.', 'It is on 13 March.', 'next Friday', { asOf: TODAY }],
    ['It is next Friday.', 'It is on 20 March.', 'next Friday', { asOf: TODAY }],
    ['You have 5 days left.', 'It ends on 16 March 2026.', '5 days left', { asOf: TODAY }],
    ['It ends in three days.', 'It ends on 16 March 2026.', '(in 5 days)', { asOf: TODAY }],
    ['It shut on March 7.', 'It shut yesterday.', 'March 9, 2026', { date: '2026-03-10' }],
    ['It shut on March 6.', 'It shut on Friday.', 'Friday, March 6, 2026', { date: '2026-03-10' }],
    ['She is 46 years old.', 'She was born on 2 June 1980.', 'now 45 years old', { asOf: TODAY }],
    ['Es kommt morgen.', 'Es kommt am 12. März 2026.', 'morgen', { asOf: TODAY, language: 'de' }],
    ['Il arrive vendredi prochain.', 'Il arrive le 20 mars.', 'vendredi prochain', { asOf: TODAY, language: 'fr' }],
    ['Abrió hace dos semanas.', 'Abrió el 25 de febrero.', 'hace dos semanas', { asOf: TODAY, language: 'es' }],
    ['Он будет через три дня.', 'Он будет 14 марта.', 'через три дня', { asOf: TODAY, language: 'ru' }],
    ['两周前开业。', '2026年2月25日开业。', '两周前', { asOf: TODAY, language: 'zh' }],
    ['北京时间22:00开始。', '14:00 UTC开始。', '22:00', { language: 'zh' }],
  ])('for "%s": %j', (statement, source, expected, options) => {
    expect(recount(statement, source, options)).toMatchObject({ text: expect.stringContaining(expected), doubted: [] });
  });
});

describe('doubts', () => {
  test.each<[string, string | object, string, object?]>([
    ['It costs $12.', { price: 1200 }, '$12'],
    ['You paid $499.90.', { amount: 4999 }, '$499.90'],
    ['It is at 3 pm.', 'It is at 14:00 UTC.', '3 pm'],
    ['It is at 3 pm.', 'It is at 14:00 UTC.', '3 pm', { asOf: '2026-03-11T08:00:00Z' }],
    ['It is at 5 pm.', 'It is at 14:00 UTC.', '5 pm', { asOf: TODAY }],
    ['It is at 3 pm local time.', 'It is at 14:00.', '3 pm'],
    ['It is at 3 pm PT.', 'It is at 14:00.', '3 pm'],
    ['It is at 3 pm CST.', 'It is at 14:00 UTC.', '3 pm'],
    ['It shipped on March 15.', { shipped: '2026-03-14T23:30:00Z' }, 'March 15'],
    ['It ships tomorrow.', 'It ships on March 12.', 'tomorrow'],
    ['It shut on March 9.', 'It shut yesterday.', 'March 9'],
    ['She is 45 years old.', 'She was born in 1980.', '45 years'],
  ])('"%s" against %j', (statement, source, value, options) => {
    expect(recount(statement, source, options).doubted).toEqual([value]);
  });
});

describe('leaves an ordinary conflict', () => {
  test.each<[string, string | object]>([
    ['It costs $59.99.', 'It costs 4999 dollars.'],
    ['It costs $1,300.', { price: 1200 }],
    ['You paid $5,999.00.', { amount: 4999 }],
    ['You paid ¥50.', { amount: 4999, currency: 'JPY' }],
    ['It costs $59.99.', { order_id: 4999, total_items: 6000 }],
    ['It is at 15:00 UTC.', 'It is at 14:00 UTC.'],
    ['It is at 3 pm.', 'It is at 2 pm.'],
    ['It is at 3 pm.', 'The CT scan is at 2 pm.'],
    ['It is at 10:20.', 'It is at 10:00 EST.'],
    ['It ends on March 1.', { phone: 1773498600 }],
    ['It lasts for three days.', 'It ends on 14 March 2026.'],
    ['It is in the last week of June.', 'It is on 4 March 2026.'],
    ['He was 44 years old.', 'He was born on 2 June 1980.'],
  ])('"%s" against %j', (statement, source) => {
    expect(recount(statement, source, { asOf: TODAY })).toMatchObject({ isChanged: false, doubted: [] });
  });
});

test('any moment lands where Intl puts it in the zone', () => {
  const zones = fc.constantFrom('Asia/Tokyo', 'Pacific/Honolulu', 'Australia/Darwin', 'Pacific/Kiritimati');
  fc.assert(
    fc.property(fc.integer({ min: 2e7, max: 4e7 }), zones, (minutes, timeZone) => {
      const moment = new Date(minutes * 60_000);
      const date = moment.toLocaleDateString('en', { timeZone, dateStyle: 'long' });
      const time = moment.toLocaleTimeString('en-GB', { timeZone, timeStyle: 'short' });
      for (const start of [moment.toISOString(), minutes * 60])
        expect(recount(`It starts at 13:07 ${timeZone}.`, { start }).text).toContain(`${date}, ${time} ${timeZone}`);
    }),
    { seed: 1, numRuns: 40 },
  );
});
