import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTechnique, techniquesFor } from '../../../domain/techniques.ts';
import { countSpans, MANIPULATION_METRICS } from '../../../tools/learning/scorers/score-manipulation.ts';
import { findSpans } from '../../../tools/manipulation/find-spans.ts';
import { readProse } from '../../../tools/manipulation/read-prose.ts';
import { readRewording } from '../../../tools/manipulation/read-rewording.ts';
import { settleTechniques } from '../../../tools/manipulation/settle-techniques.ts';
import { sliceOf } from '../../../tools/text/ranges.ts';

const NAMES = techniquesFor('en').map(({ technique }) => technique);

test("there are 14 and 36 techniques, which the data sets' spellings find", () => {
  expect([techniquesFor('en').length, techniquesFor('ru').length]).toEqual([14, 36]);
  expect(findTechnique('Whataboutism,Straw_Men,Red_Herring', 'en')?.group).toBe('distraction');
  expect(findTechnique('(PT)_Call', 'ru')?.technique).toBe('call');
  expect(findTechnique('greenwashing', 'en')).toBeUndefined();
});

test('prose is what a reader sees, and each word knows its place', () => {
  const text =
    '<think>idiots</think>\n\n# Shame!\n\nWhy **lie**? Run `kill scum` now.\n\n```\ntraitors\n```\n\n| a |\n|-|\n| vile |';
  const words = readProse(text, 'en').flatMap((sentence) => sentence.words.map(({ place }) => sliceOf(text, place)));
  expect(words).toEqual(['Shame', 'Why', 'lie', 'Run', 'now', 'a', 'vile']);
});

test('any text is read in parts that fit the model, in order', () => {
  const pieces = fc.constantFrom(
    'word ',
    'x'.repeat(700),
    '😀',
    '"',
    '. ',
    '\n',
    '\r\n\r\n',
    '> ',
    '**',
    '𝐀',
    '- ',
    '&amp;',
  );
  const property = fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
    const text = parts.join('');
    const sentences = readProse(text, 'en');
    expect(sentences.every((sentence) => [...sentence.text].length <= 600)).toBe(true);
    const edges = sentences.flatMap(({ words }) => words.flatMap(({ place }) => [place.start, place.end]));
    expect([0, ...edges, text.length]).toEqual([0, ...edges, text.length].sort((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['"They are scum. All of them," he said today.', 'They are scum All of them'],
  ['The so-called "experts" are wrong.', ''],
  ['She called them "scum".', 'scum'],
  ['> Vile lies.\n\nHe wrote that.', 'Vile lies'],
  ['“It is a fraud.\n\n“It must end,” he said.', 'It is a fraud It must end'],
])('the quoted speech of %j', (text, quoted) => {
  const words = readProse(text, 'en').flatMap((sentence) => sentence.words.filter((word) => word.quoted));
  expect(words.map(({ place }) => sliceOf(text, place)).join(' ')).toBe(quoted);
});

function spansOf(text: string, probabilities: Record<string, number>) {
  const sentences = readProse(text, 'en').map((sentence) => ({
    ...sentence,
    states: new Int8Array(),
    inside: sentence.words.map((word) => probabilities[sliceOf(sentence.text, word)] ?? 0),
  }));
  return findSpans(sentences, { likely: 0.5, sure: 0.85 }).map((span) => sliceOf(text, span));
}

test('a span takes in its quotation marks and the rest of its word, and is never a lone function word', () => {
  const found = spansOf('It is the "big lie," a job-killing #hoax.', {
    the: 0,
    It: 0.9,
    big: 0.45,
    lie: 0.9,
    job: 0.6,
  });
  expect(found).toEqual(['"big lie,"', 'job-killing']);
  expect(spansOf('It is a #hoax.', { hoax: 0.9 })).toEqual(['#hoax']);
});

test('a weak span is reported only beside a strong one, or in a short text', () => {
  const long = `${'The road is open. '.repeat(40)}It is grim and vile.`;
  expect(spansOf(long, { grim: 0.7 })).toEqual([]);
  expect(spansOf(long, { grim: 0.7, vile: 0.9 })).toEqual(['grim', 'vile']);
  expect(spansOf('It is grim.', { grim: 0.7 })).toEqual(['grim']);
});

function settle(spans: [number, number, string, Record<string, number>][], head = {}, text = '') {
  const given = spans.map(([start, end, phrase, shares]) => ({
    start,
    end,
    phrase,
    probabilities: NAMES.map((name) => shares[name] ?? 0),
  }));
  return settleTechniques({ language: 'en', phrases: {}, nested: [], ...head }, text, given).map((at) => NAMES[at]);
}

test("the thesis's rules settle the techniques", () => {
  const shares = { doubt: 0.45, slogans: 0.4, repetition: 0.15 };
  const thrice = settle([0, 5, 10].map((start) => [start, start + 3, 'lie', shares]));
  expect(thrice).toEqual(Array(3).fill('repetition'));
  expect(settle([[0, 3, 'lie', { repetition: 0.55, doubt: 0.45 }]])).toEqual(['doubt']);
  expect(settle([[0, 3, 'lie', shares]], { phrases: { lie: [NAMES.indexOf('slogans')] } })).toEqual(['slogans']);
  expect(settle([[0, 4, 'lie', { doubt: 1 }]], {}, '#lie')).toEqual(['slogans']);
  expect(
    settle([
      [0, 3, 'lie', shares],
      [0, 3, 'lie', shares],
    ]),
  ).toEqual(['doubt', 'slogans']);

  const nested: Parameters<typeof settle>[0] = [
    [0, 9, 'a', shares],
    [2, 5, 'b', { 'flag-waving': 0.9, doubt: 0.1 }],
  ];
  expect(settle(nested)).toEqual(['slogans', 'flag-waving']);
  expect(settle(nested, { nested: [`${NAMES.indexOf('doubt')} ${NAMES.indexOf('flag-waving')}`] })[0]).toBe('doubt');
});

test('a short span counts as much as a long one, and a span marked twice may be named in either order', () => {
  const mark = (start: number, end: number, technique: string) => ({ start, end, technique, group: 'g' });
  const marks = [mark(0, 4, 'a'), mark(0, 4, 'b'), mark(10, 110, 'a')];
  const counts = [
    { group: '', ...countSpans(marks, [{ start: 0, end: 8 }], [mark(0, 4, 'b'), mark(0, 4, 'a'), mark(10, 110, 'c')]) },
  ];
  const values = Object.entries(MANIPULATION_METRICS).map(([name, metric]) => [name, metric(counts)]);
  expect(Object.fromEntries(values)).toMatchObject({
    spanF1: 0.5,
    techniqueMicroF1: 2 / 3,
    groupAccuracy: 1,
    neutralTextsFlagged: null,
  });
});

test.each([
  ['In Leeds, the tax of 4% was passed by a council that then went on a long break.', true],
  ['In Leeds, the tax of 5% was passed by a council that then went on a long break.', false],
  ['In York, the tax of 4% was passed by a council that then went on a long break.', false],
  ['In Leeds, the Tory tax of 4% was passed by a council that then went on a long break.', false],
  ['In Leeds, the tax of 4% was passed by a council that then went on a short break.', false],
  ['In Leeds, the [new](http://x) tax of 4% was passed by a council that then went on a long break.', false],
])('the rewording %j is taken: %s', (reworded, isTaken) => {
  const sentence = 'In Leeds, the vile tax of 4% was passed by a council that then went on a long break.';
  expect(readRewording(sentence, [{ start: 14, end: 18 }], reworded, 'en') !== undefined).toBe(isTaken);
});
