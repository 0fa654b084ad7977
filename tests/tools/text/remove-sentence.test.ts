import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Sentence } from '../../../domain/text.ts';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';
import { removeSentences } from '../../../tools/text/remove-sentence.ts';
import { markdown, SEED } from './answers.ts';

function remove(block: string, isDoomed: (sentence: Sentence, index: number) => boolean, options = {}) {
  const all = readBlock(block, startReading({}, options.language ?? 'en')).sentences;
  const doomed = all.filter(isDoomed);
  const edits = removeSentences(block, doomed, all, { mayRestate: true, ...options });
  const text = edits.reduceRight(
    (text, edit) => text.slice(0, edit.start) + edit.replacement + text.slice(edit.end),
    block,
  );
  return { all, doomed, edits, text };
}
const removeBad = (block: string, options = {}) =>
  remove(block, ({ range }) => /bad/i.test(block.slice(range.start, range.end)), options).text;

test.each([
  ['One. Bad [1]. Two.', 'One. Two.'],
  ['\n\nBad. Also bad. One.', '\n\nOne.'],
  ['[^1]: The shop is bad.\n[^2]: The tea is bad.', '[^1]: The shop is bad.\n[^2]: The tea is bad.'],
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
  ['One. Bad. However, tea is fine.', 'One. Tea is fine.'],
  ['> Bad.\r\n> But *tea* is fine [1].', '> *Tea* is fine [1].'],
  ['Bad. **For example,** iPhones work.', 'iPhones work.'],
  ['Bad. The pool, however, is warm.', 'The pool is warm.'],
  ['Bad. Additionally, tea is free.', 'Tea is free.'],
  ['Bad. The inn also has a spa.', 'The inn has a spa.'],
  ['One. Bad. Additionally, tea is free.', 'One. Additionally, tea is free.'],
  ['Das ist bad. Allerdings ist der Pool kalt.', 'Der Pool ist kalt.'],
  ['Это bad. Однако чай горячий.', 'Чай горячий.'],
  ['Le thé est bad. Par exemple, le lait est chaud.', 'Le lait est chaud.'],
  ['El té es bad. Sin embargo, hay leche.', 'Hay leche.'],
  ['茶很bad。但是，奶很好。', '奶很好。'],
])('mends the connective in %j', (block, expected) => {
  expect(removeBad(block)).toBe(expected);
});

test.each([
  ['Ada was bad. She left.', 'Ada left.'],
  ['Ada was bad. She had a bad day. But she left.', 'Ada left.'],
  ['The inn is bad. In May, its pool opens.', "In May, the inn's pool opens."],
  ['The rooms are bad. They face north.', 'The rooms face north.'],
  ['The inn is bad. It is close to the beach.', 'The inn is close to the beach.'],
  ['It has a terrace. Tarn Hall is bad. It closes on Mondays.', 'It has a terrace. Tarn Hall closes on Mondays.'],
  ['Ada sang. Ada was bad. She left.', 'Ada sang. She left.'],
  ['The inn is bad. It is important to book early.', 'It is important to book early.'],
  ['Use the form. Ink is bad. This form needs a stamp.', 'Use the form. This form needs a stamp.'],
])('keeps the meaning of the pronoun in %j', (block, expected) => {
  expect(removeBad(block)).toBe(expected);
});

test.each([
  ['First, bad. Second, stir. Third, pour. Finally, sip.', 'First, stir. Second, pour. Finally, sip.'],
  ['First, bad. Finally, sip.', 'Sip.'],
  ['There are three rules. First, stir. Second, bad. Third, sip.', 'There are two rules. First, stir. Second, sip.'],
  ['**Step 1:** Bad.\n\n**Step 2:** Stir.\n\n**Step 3:** Sip.', '**Step 1:** Stir.\n\n**Step 2:** Sip.'],
  ['Step 1: Bad. Stir.\nStep 2: Sip.', 'Step 1: Stir.\nStep 2: Sip.'],
  ['You have **three** options:\n- tea\n- bad\n- milk', 'You have **two** options:\n- tea\n- milk'],
  ['Here are 2 easy options:\r\n1. bad\r\n2. tea', 'Here is 1 easy option:\r\n1. tea'],
  ['- **Size.** Bad.\n- **Age**\n  Bad.\n- **Use:**\n  Bad.\n- one', '- one'],
  ['- Size: Bad. One.', '- Size: One.'],
  ['- **Size:** The kit is bad.\n  - one', '- **Size:**\n  - one'],
  ['Bring:\n- tea,\n- milk, and\n- bad.', 'Bring:\n- tea, and\n- milk.'],
  ['Bring:\n- tea;\n- bad; or\n- milk.', 'Bring:\n- tea; or\n- milk.'],
  ['Bring:\n- bad,\n- and milk.', 'Bring:\n- milk.'],
  ['| A | B |\r\n|-|-|\r\n| c | bad |\r\n| d | 5 |', '| A | B |\r\n|-|-|\r\n| d | 5 |'],
  ['| A | B | C |\n|-|-|-|\n| c | **bad** [1] | One. Bad. |', '| A | B | C |\n|-|-|-|\n| c | — | One. |'],
  ['| A | B |\n|-|-|\n| c | bad |\n| | 5 |', '| A | B |\n|-|-|\n| c | — |\n| | 5 |'],
  ['| No. | A | B |\n|-|-|-|\n| 1 | c | bad |\n| 2 | d | 5 |', '| No. | A | B |\n|-|-|-|\n| 1 | d | 5 |'],
  ['One. Sizes:\n\n| A | B |\n|-|-|\n| c | bad |', 'One.'],
])('mends the series, list or table in %j', (block, expected) => {
  expect(removeBad(block)).toBe(expected);
});

test('a count changes only where its noun keeps its form, outside English', () => {
  const options = { language: 'ru' };
  expect(removeBad('Есть 3 варианта:\n- чай\n- bad\n- сок', options)).toBe('Есть 2 варианта:\n- чай\n- сок');
  expect(removeBad('Есть 2 варианта:\n- чай\n- bad', options)).toBe('Есть 2 варианта:\n- чай\n- bad');
});

test('the text round the block counts', () => {
  expect(removeBad('\n\nBad. Also, tea is free.', { before: 'One.' })).toBe('\n\nAlso, tea is free.');
  expect(removeBad('Step 1: Bad.', { after: '\n\nStep 2: Sip.' })).toBe('Step 1: Bad.');
  expect(removeBad('Ada was bad.', { after: '\n\nShe left.' })).toBe('Ada was bad.');
});

test.each(['Ada was bad. She left.', 'Two options:\n- tea\n- bad'])('%j is restated only when allowed', (block) => {
  expect(removeBad(block, { mayRestate: false })).toBe(block);
});

test.each([
  '## 5 bad years',
  'Bad. That hurt.',
  'The form is bad. This form needs a stamp.',
  'Ada met the bad Bea. She left.',
  'The inn has a bad garden. It has roses.',
  'It has a terrace. Paris has a bad inn. It closes on Mondays.',
  'They sang. Another guest was bad. They left.',
  'Bad. Otherwise, you pay.',
  'Bad. But not on Sundays.',
  'One guest was bad. Another guest left.',
  'Das ist bad. Jedoch steigt der Preis des Zimmers.',
  'Note:\nBad.',
  '1. Bad.\n2. Stir.\n3. Repeat step 2.',
  'The kit costs $5 and comes with:\n- bad',
  'The bad kit costs $5 and comes with:\n- one',
  '- The kit is bad.\n  - one',
])('leaves %j', (block) => {
  expect(removeBad(block)).toBe(block);
});

test('edits are sorted and disjoint, and every sentence that is not doomed keeps its own word', () => {
  const openers = [
    '',
    'However, the ',
    'Also, the ',
    'First, the ',
    'Second, the ',
    'Finally, the ',
    'Step 2: The ',
    'Its ',
  ];
  const gaps = [
    ' ',
    '\n',
    '\r\n\r\n',
    '\n- ',
    '\n1. ',
    '\n   - ',
    '\n> ',
    '\n- **Size:** ',
    '\n\nHere are two tips:\n- ',
  ];
  const part = fc.tuple(
    ...[gaps, openers, ['Inn is bad', 'inn is fine'], ['.', '. [1]']].map((all) => fc.constantFrom(...all)),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
      const block = parts.flat().join('');
      const { edits, text } = remove(block, ({ statement }) => /bad/.test(statement) && !/fine/.test(statement));
      for (const [index, edit] of edits.entries())
        expect(edit.start).toBeGreaterThanOrEqual(edits[index - 1]?.end ?? 0);
      expect(text.match(/fine/g)).toEqual(block.match(/fine/g));
    }),
    SEED,
  );
});

test('in any Markdown, edits are sorted and disjoint, and touch no other sentence', () => {
  fc.assert(
    fc.property(markdown, fc.nat(255), (block, mask) => {
      const { all, doomed, edits } = remove(block, (_, index) => Boolean((mask >> (index % 8)) & 1), {
        mayRestate: false,
      });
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
