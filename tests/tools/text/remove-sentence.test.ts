import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Sentence } from '../../../domain/text.ts';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';
import { removeSentences } from '../../../tools/text/remove-sentence.ts';
import { markdown, SEED } from './answers.ts';

function remove(block: string, isDoomed: (sentence: Sentence, index: number) => boolean) {
  const all = readBlock(block, startReading({}, 'en')).sentences;
  const doomed = all.filter(isDoomed);
  const edits = removeSentences(block, doomed, all);
  const text = edits.reduceRight(
    (text, edit) => text.slice(0, edit.start) + edit.replacement + text.slice(edit.end),
    block,
  );
  return { all, doomed, edits, text };
}
const removeBad = (block: string) =>
  remove(block, ({ range }) => /bad/i.test(block.slice(range.start, range.end))).text;

test.each([
  ['One. Bad [1]. Two.', 'One. Two.'],
  ['\n\nBad. Also bad. One.', '\n\nOne.'],
  ['One. Bad. [2] 🎉', 'One.'],
  ['One.\r\nBad.\r\nTwo.', 'One.\r\nTwo.'],
  ['> One. Bad.\n> Two.', '> One.\n> Two.'],
  ['一。bad。二。', '一。二。'],
  ['**Bad. One.** Two.', '**One.** Two.'],
  ['*One. Bad.* Two.', '*One.* Two.'],
  ['\n\n**Bad.**', ''],
  ['\n\n- bad\n- one', '\n\n- one'],
  ['Parts:\r\n\r\n1. one\r\n2. bad\r\n3. two\r\n', 'Parts:\r\n\r\n1. one\r\n2. two\r\n'],
  ['\n\nParts:\n- bad\n- bad too', ''],
  ['One. Parts:\n- bad', 'One.'],
  ['- Oak\n  - bad\n- Elm\n  - one', '- Elm\n  - one'],
  ['- **Size:** Bad. One.', '- **Size:** One.'],
  ['Ada sang. She was bad. She left.', 'Ada sang. She left.'],
  ['One. Bad. It was bad too.', 'One.'],
  ['It has a terrace. Guests can use the bad gym. It closes on Mondays.', 'It has a terrace. It closes on Mondays.'],
])('cuts %j', (block, expected) => {
  expect(removeBad(block)).toBe(expected);
});

test.each([
  '| A | B |\n|-|-|\n| c | bad |',
  '## 5 bad years',
  'Ada was bad. She left.',
  'Tea is bad. However, one is fine.',
  'Bad. That hurt.',
  'It has a terrace. Tarn Hall is bad. It closes on Mondays.',
  'It has a terrace. Paris has bad food. It closes on Mondays.',
  'Tea is bad. It adds a lot to the bill.',
  'Note:\nBad.',
  'The kit costs $5 and comes with:\n- bad',
  'The bad kit costs $5 and comes with:\n- one',
  '- The kit is bad.\n  - one',
])('leaves %j', (block) => {
  expect(removeBad(block)).toBe(block);
});

test('edits are sorted and disjoint, and touch no other sentence', () => {
  fc.assert(
    fc.property(markdown, fc.nat(255), (block, mask) => {
      const { all, doomed, edits } = remove(block, (_, index) => Boolean((mask >> (index % 8)) & 1));
      const others = all.filter((sentence) => !edits.some((edit) => edit.sentence === sentence));
      let end = 0;
      for (const edit of edits) {
        expect(doomed).toContain(edit.sentence);
        expect(edit.start).toBeGreaterThanOrEqual(end);
        expect(edit.end).toBeGreaterThan(edit.start);
        end = edit.end;
        expect(others.flatMap(({ origin }) => origin).filter((at) => at >= edit.start && at < edit.end)).toEqual([]);
      }
    }),
    SEED,
  );
});
