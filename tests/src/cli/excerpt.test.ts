import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { createExcerpter } from '../../../src/cli/excerpt.ts';

function draw(text: string, part: string, width = 40) {
  const start = text.indexOf(part);
  return createExcerpter(text).draw([{ start, end: start + part.length }], width);
}

test('counts lines with any line end', () => {
  const { locate } = createExcerpter('a\r\nb\nc\rdef');
  expect([0, 3, 5, 9].map(locate).map(({ line, column }) => `${line}:${column}`)).toEqual(['1:1', '2:1', '3:1', '4:3']);
});

test.each([
  ['北京在1923年', '1923', '      ^^^^'],
  ['in 北京.', '北京', '   ^^^^'],
  ['\tin 1923', '1923', '       ^^^^'],
  ['👨‍👩‍👧 cafe\u0301 1923', '1923', '        ^^^^'],
  ['\x1b[2J 1923', '1923', '          ^^^^'],
])('puts the carets under the words of %j', (text, part, carets) => {
  expect(draw(text, part)).toMatchObject([{ line: 1, carets }]);
});

test('follows a mark across lines', () => {
  expect(draw('one\r\ntwo three\r\nfour five', 'three\r\nfour')).toEqual([
    { line: 2, text: 'two three', carets: '    ^^^^^' },
    { line: 3, text: 'four five', carets: '^^^^' },
  ]);
});

test('shows only the words round a mark in a long line', () => {
  const rows = draw(`${'before '.repeat(10_000)}1923${' after'.repeat(10_000)}`, '1923', 200);
  expect(rows).toMatchObject([{ text: expect.stringMatching(/^…(before )+1923( after)+…$/) }]);
});

test('rows fit the width, hold no control character, and underline the mark', () => {
  const filler = fc.string({ unit: fc.constantFrom(...'ab 北😀é\t\n\r\x1b\x9b\u202e'), maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(filler, filler, fc.integer({ min: 30, max: 120 }), (before, after, width) => {
      const rows = draw(`${before}#${after}`, '#', width);
      for (const { text, carets } of rows) {
        expect(stringWidth(text)).toBeLessThanOrEqual(width);
        expect(text).not.toMatch(/[\p{Cc}\u202e]/u);
        const at = text.indexOf('#');
        expect(carets).toBe(at < 0 ? '' : `${' '.repeat(stringWidth(text.slice(0, at)))}^`);
      }
      expect(rows.filter((row) => row.carets)).toHaveLength(1);
    }),
    { seed: 1 },
  );
});
