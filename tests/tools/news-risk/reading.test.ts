import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CUE_NAMES, measureCues } from '../../../tools/news-risk/cues.ts';
import { findGrams } from '../../../tools/news-risk/wording.ts';
import { readOpening } from '../../../tools/text/read-opening.ts';

const NAMES = [...CUE_NAMES.emotion, ...CUE_NAMES.style];
const cuesOf = (text: string) => {
  const cues = measureCues(text, new Float32Array(2), new Float32Array(16));
  return Object.fromEntries(NAMES.map((name, at) => [name, Math.round(Math.expm1(cues[at]))]));
};

test('the opening has the title once, no links, and plain spaces', () => {
  expect(readOpening({ title: 'Flood', text: 'See\r\nhttps://t.co/a1 and\u00a0www.example.org/x now' })).toBe(
    'Flood See and now',
  );
  expect(readOpening({ title: 'Flood', text: 'Flood\n\nIt rained.' })).toBe('Flood It rained.');
  expect(readOpening({ text: '详情http://t.cn/R1请转发' })).toBe('详情 请转发');
  expect(readOpening({ text: 'Seventy '.repeat(100) })).toMatch(/^(Seventy ){61}Seventy$/);
});

test('any text gives a short, well-formed opening with finite cues and grams inside it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }), (text) => {
      const opening = readOpening({ text });
      expect(Buffer.byteLength(opening)).toBeLessThanOrEqual(500);
      expect(Buffer.from(opening).toString()).toBe(opening);
      expect(Object.values(cuesOf(opening)).every(Number.isFinite)).toBe(true);
      expect(findGrams(opening).every(({ start, end }) => start < end && end <= opening.length)).toBe(true);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('cues are counted under their names', () => {
  expect(cuesOf('SHARE this now!!! You are not safe, says a constructor.')).toMatchObject({
    'exclamation marks': 3,
    'repeated marks': 1,
    'words in capitals': 1,
    'second person': 1,
    'calls to share': 1,
    attributions: 1,
    negations: 1,
    'positive words': 1,
    'negative words': 1,
    numbers: 0,
  });
  expect(cuesOf('紧急！大家转发[泪]')).toMatchObject({ 'calls to share': 2, emoji: 1, 'exclamation marks': 1 });
});
