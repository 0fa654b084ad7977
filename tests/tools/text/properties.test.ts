import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitConfidential } from '../../../tools/chat/split-confidential.ts';
import { toDay } from '../../../tools/evidence/web/to-day.ts';
import { findQuotations } from '../../../tools/judging/exact/find-quotations.ts';
import { findReferences } from '../../../tools/judging/exact/find-references.ts';
import { createMarkResolver } from '../../../tools/judging/exact/resolve-marks.ts';
import { loadChrono } from '../../../tools/moments/chrono.ts';
import { findClocks } from '../../../tools/moments/find-clocks.ts';
import { findRelativeDates } from '../../../tools/moments/find-relative-dates.ts';
import { findQuantities } from '../../../tools/quantities/find-quantities.ts';
import { findNames } from '../../../tools/text/find-names.ts';
import { startReading } from '../../../tools/text/read-block.ts';
import { createReader } from '../../../tools/text/read-steps.ts';
import { removePrivate } from '../../../tools/text/remove-private.ts';
import { splitSteps } from '../../../tools/text/split-steps.ts';
import { findWords } from '../../../tools/text/words.ts';
import { soupOf } from '../../support/arbitraries.ts';

const RUNS = { seed: 1, numRuns: 60 };
const language = fc.constantFrom('en', 'ru', 'zh', 'de', 'fr', 'es');
const day = fc.date({ min: new Date('1971-01-01'), max: new Date('2025-12-31'), noInvalidDate: true });

function sentencesOf(text: string) {
  const read = createReader(startReading({ text }, 'en'));
  return splitSteps(text).flatMap((step) => read(step).sentences);
}

test('a number and a date are read back as Intl writes them, in each language', () => {
  const property = fc.property(language, fc.integer({ min: 1, max: 1e11 }), day, (tag, cents, date) => {
    const amount = new Intl.NumberFormat(tag, { minimumFractionDigits: 2 }).format(cents / 100);
    expect(findQuantities(amount, tag)).toMatchObject([{ start: 0, end: amount.length, value: cents / 100 }]);
    const iso = date.toISOString().slice(0, 10);
    for (const written of [iso, new Intl.DateTimeFormat(tag, { dateStyle: 'long', timeZone: 'UTC' }).format(date)]) {
      expect(findQuantities(written, tag)).toMatchObject([{ kind: 'date', value: Number(iso.replaceAll('-', '')) }]);
    }
  });
  fc.assert(property, RUNS);
});

test("a page's date is read back, or else not guessed", () => {
  const property = fc.property(day, (date) => {
    const written = (dateStyle: 'long' | 'short') => date.toLocaleDateString('en', { dateStyle, timeZone: 'UTC' });
    for (const form of [date.toISOString(), date.toUTCString(), written('long')])
      expect(toDay(form)).toBe(date.toISOString().slice(0, 10));
    expect(toDay(written('short'))).toBeUndefined();
    const [french, american, german, chinese] = ['fr', 'en', 'de', 'zh'].map((tag) =>
      toDay(date.toLocaleDateString(tag, { timeZone: 'UTC' })),
    );
    const iso = date.toISOString().slice(0, 10);
    const ifClear = date.getUTCDate() > 12 || date.getUTCDate() === date.getUTCMonth() + 1 ? iso : undefined;
    expect([french, american, german, chinese]).toEqual([ifClear, ifClear, iso, iso]);
  });
  fc.assert(property, RUNS);
});

test('clocks, relative dates, names, words and quotations lie inside any text', async () => {
  const chrono = await loadChrono();
  const pieces = `last |next |Friday |year |3 |days |ago |in |tomorrow |5:30 |pm |UTC+99 |Mars/Base |Paris time |Ann Holt |said |"|“|”|«|»|'|, |. |\n|😀|вчера |明天|il y a |vor `;
  const property = fc.property(soupOf(pieces.split('|')), language, (text, tag) => {
    const quantities = findQuantities(text, tag);
    const found = [
      ...findClocks(text, quantities, chrono).flatMap(({ time, zone }) => (zone ? [time, zone] : time)),
      ...findRelativeDates(text, tag, quantities, chrono),
      ...findNames(text, tag),
      ...findWords(text, tag),
      ...findQuotations(text).map(({ start, end }) => ({ start: start - 1, end: end + 1 })),
    ];
    const isExact = ({ start, end }) =>
      start >= 0 && start < end && end <= text.length && text.slice(start, end).isWellFormed();
    expect(found.filter((range) => !isExact(range))).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test('a citation mark is no part of its statement, and leads to its source', () => {
  const sources = ['1', '2', '3'].map((id) => ({ text: 'A text.', origin: { id, authority: 0.5, private: false } }));
  const form = fc.constantFrom(' [N].', '.[N]', '. [N]', '[N].', ' (Source N).', ' (Passage N).', '【N】.');
  const cited = fc.array(fc.tuple(fc.constantFrom('1', '2', '3'), form), { minLength: 1, maxLength: 4 });
  const property = fc.property(cited, fc.constantFrom(' ', '\n', '\r\n', '\n\n', '\n- '), (marks, gap) => {
    const text = marks.map(([label, written]) => `The mill sells flour${written.replace('N', label)}`).join(gap);
    const resolve = createMarkResolver(text, sources);
    const read = sentencesOf(text).map((sentence) => {
      const [{ range, origins }] = resolve(sentence);
      return [sentence.statement, origins[0].id, sentence.block.slice(range.start, range.end).replace(/\D/g, '')];
    });
    expect(read).toEqual(marks.map(([label]) => ['The mill sells flour.', label, label]));
  });
  fc.assert(property, RUNS);
});

test('an address is found exactly, and is never sent out, whatever stands round it', () => {
  const around = soupOf(['Write ', 'to ', '**', '😀 ', '&amp; ', '北京', '(', ') ', ', '], 6);
  const address = fc.constantFrom('ann.holt+x@mill.example', 'https://mill.example/a_b?c=1', '+44 20 7946 0958');
  const property = fc.property(around, address, around, (before, given, after) => {
    const text = `The mill takes ${before} ${given} ${after} daily.`;
    const found = sentencesOf(text).flatMap((sentence) =>
      findReferences(sentence).map(({ range }) => sentence.block.slice(range.start, range.end)),
    );
    expect(found).toEqual([given]);
    expect(removePrivate(text)).not.toMatch(/holt|7946|a_b/);
  });
  fc.assert(property, RUNS);
});

test('each word of a prompt is open or confidential, never both and never lost', () => {
  const pieces = [
    'Internal: ',
    '# ',
    '- ',
    '<secret>',
    '</secret>',
    'Never share this. ',
    '. ',
    '\n',
    '\n\n',
    'W ',
    'W ',
    'W ',
  ];
  const property = fc.property(soupOf(pieces), (soup) => {
    const text = soup.replace(/W/g, (_, at) => `Word${at}x`);
    const { open, confidential } = splitConfidential(text);
    for (const word of text.match(/Word\d+x/g) ?? []) expect(open.includes(word)).toBe(!confidential.includes(word));
  });
  fc.assert(property, RUNS);
});
