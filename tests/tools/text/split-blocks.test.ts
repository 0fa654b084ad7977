import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitBlocks } from '../../../tools/text/split-blocks.ts';
import { markdown, SEED, textsOf } from './answers.ts';

test.each([
  ['# Title', '\n\nOne. Two.', '\r\n\r\nThree.\n'],
  ['**Bring:**\n\n- a pen\n\n- a pad', '\n\nPrices:\n\n| A | B |\n|-|-|\n| c | 1 |', '\n\nDone.', '\n\n- alone'],
  ['<think>One.\n\n```\nTwo.</think>', '\nAnswer.', '\n\n<think>Never\n\nclosed'],
  ['```\n<think>\n\n```', '\n\nA `<think>` tag, or <think> bare.', '\n\nMore.'],
])('cuts %j', (...blocks) => {
  const text = blocks.join('');
  expect(textsOf(text, splitBlocks(text))).toEqual(blocks);
});

test('blocks tile the text', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const blocks = textsOf(text, splitBlocks(text));
      expect(blocks.join('')).toBe(text);
      expect(blocks).not.toContain('');
    }),
    SEED,
  );
});

test.each([
  ['- a\n', /lines/],
  ['> Tea is free on Mondays.\n\n', /separate quotes/],
  ['a <!--', /unclosed comments/],
  ...['[1]', '*a ', '[', '![a]', 'a]', '*'].map((mark): [string, RegExp] => [mark, /Markdown marks/]),
])('refuses %j repeated up to the limit', (unit, cause) => {
  const text = `${unit.repeat(190_000 / unit.length)}a`;
  expect(() => splitBlocks(text)).toThrow(
    expect.objectContaining({ code: 'too-large', message: expect.stringMatching(cause) }),
  );
});

test('takes as many marks when they are spread over paragraphs, or in code', () => {
  expect(splitBlocks('**Tea** is free [1].\n\n'.repeat(2000))).toHaveLength(2000);
  expect(splitBlocks(`\`\`\`json\n${'[1]'.repeat(20_000)}\n\`\`\``)).toHaveLength(1);
});
