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
