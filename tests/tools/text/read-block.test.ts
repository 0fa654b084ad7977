import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';
import { splitBlocks } from '../../../tools/text/split-blocks.ts';
import { markdown, SEED, textsOf } from './answers.ts';

function read(text: string, question?: string, language = 'en') {
  let reading = startReading({ question }, language);
  return textsOf(text, splitBlocks(text)).flatMap((block) => {
    const result = readBlock(block, reading);
    reading = result.reading;
    return result.sentences.map((sentence) => ({ ...sentence, block }));
  });
}
const statements = (...args: Parameters<typeof read>) => read(...args).map(({ statement }) => statement);

describe('statements', () => {
  test.each([
    [
      'It is **5&nbsp;kg** 🎉 [1]. See [the `a[1]` page](https://a.example).',
      ['It is 5\u00a0kg.', 'See the a[1] page.'],
    ],
    ['<think>Hm.</think>\n<!-- no -->\n\n```\nx = 1\n```\n\n    y = f(2)\n\n    Arrive by noon.', ['Arrive by noon.']],
    ['<div>\n<p>It costs $5.</p><p>Use a List<String></p>\n</div>', ['It costs $5.', 'Use a List<String>']],
    ['Sure, according to the provided passages, tea is free.', ['tea is free.']],
    ['| Plan | Storage |\n|-|-|\n| Oak | 7 GB |', ['Oak, Storage: 7 GB']],
    ['| | Mars |\n|-|-|\n| Moons | 2 |', ['Mars, Moons: 2']],
    [
      'Here are the key facts about the **Tarn 2**:\n\n- **Range:** 9 km\n- It is sold in Peru.',
      ['Tarn 2: Range: 9 km', 'It is sold in Peru.'],
    ],
    ['## Tarn at a glance\n\n• Founded: 1952', ['Tarn: Founded: 1952']],
    ['- **Oak**\n  - 7 GB', ['Oak: 7 GB']],
    ['The kit costs $5 and comes with:\n- a pen', ['The kit costs $5 and comes with', 'a pen']],
    ['## Overview\n\n## Step 2: Mixing\n\n## A 9-year warranty\n\nAny questions?\n\n---', ['A 9-year warranty']],
    ['\ufeff---\r\ntitle: Tea is free\r\n\r\ntags:\r\n  - tea\r\n---\r\nMilk is free.', ['Milk is free.']],
    ['+++\ntitle = "Tea is free"\n+++\n\nMilk is free.', ['Milk is free.']],
    ['---\nAnswer: Tea is free.\n\n---', ['Answer: Tea is free.']],
    ['By Ana M. Ruiz and Li Wei\n\nBy March 2020\n\nBy Monday Ana left.', ['By March 2020', 'By Monday Ana left.']],
    [
      'Tea is free.[^1]\n\n[^1]: Tarn Trust records.\n[^2]: The shop opened in 1950.',
      ['Tea is free.', 'The shop opened in 1950.'],
    ],
    ['*Photo: Ben Okafor*\n\n3 March 2026 · 4 min read\n\n© 2026 Tarn Weekly. All rights reserved.', []],
    ['Copyright lasts 70 years. The sign © marks it.', ['Copyright lasts 70 years.', 'The sign marks it.']],
    ['Dear Ann,\n\nWe paid $5.\n\nBest regards,\nThe Tarn Team', ['We paid $5.']],
    ['Tea is free [1].\n\nSources:\n- [1] The menu', ['Tea is free.']],
    ["Many believe bats are blind. That's a myth. Bats see well.", ['Bats see well.']],
    ['People often say bats are blind, but in fact bats see well.', ['bats see well.']],
    ['Many believe bats are blind. Owls hunt them.', ['Many believe bats are blind.', 'Owls hunt them.']],
    ['<!-- a note\n\nTea is free.\n\n<pre>x\ny\r\n\r\nMilk is free.', ['Tea is free.', 'Milk is free.']],
    ['Sources:\n- The bridge opened in 1950.\n  - Tea is free.', ['The bridge opened in 1950.', 'Tea is free.']],
    ['## References\n\n1. The bridge opened in 1950\n2. The Bridges of Tarn County.', ['The bridge opened in 1950']],
    ['Sources:\n- Orrin, A. (2020). Bridges are safe. Tarn Press.\n- A history of bridges, Tarn Press, 1998.', []],
    [
      '```markdown\n# Tea\n\nTea is free.\n\n```js\nx = 1\n```\n\nMilk is free.\n```\n',
      ['Tea is free.', 'Milk is free.'],
    ],
    ['~~~md\r\nTea is free.', ['Tea is free.']],
    ['```text\nOutput one.\n```\n\nTea is free.\n\n```text\nOutput two.\n```', ['Tea is free.']],
    [`${'> '.repeat(5000)}Tea is free.`, ['Tea is free.']],
  ])('case %#', (text, expected) => {
    expect(statements(text)).toEqual(expected);
  });

  test.each([
    ['Can I park my van here?', 'No.', 'No, you cannot park your van here.'],
    ['Is the pool heated?', 'Good question! Yes, it is.', 'Yes, the pool is heated.'],
    ['Does the Tarn tent come in green?', 'Yes.', 'Yes, the Tarn tent does come in green.'],
    ['When was the mill built?', 'In 1902.', 'The mill was built in 1902.'],
    ['Who founded Tarn?', '**Ada Orrin**', 'Ada Orrin founded Tarn.'],
    ['How many seats do I get?', '12 seats', 'How many seats do I get? 12 seats'],
    ['When was the mill built?', 'The mill opened in 1902.', 'The mill opened in 1902.'],
    ['When was the mill built?', 'Nobody knows.', 'Nobody knows.'],
    ['When was the mill built?', 'It is old. In 1902.', 'In 1902.'],
  ])('%s %s', (question, text, expected) => {
    expect(statements(text, question).at(-1)).toBe(expected);
  });

  test('a bare reply takes its question in other languages', () => {
    expect(statements('Да.', 'Завтрак включён?', 'ru')).toEqual(['Завтрак включён? Да.']);
  });

  test.each([
    ['Ada Orrin was a chemist in Leeds.\n\nHer lab closed.', "Ada Orrin's lab closed."],
    ["The Tarn 2 weighs 3 kg. It's waterproof.", 'The Tarn 2 is waterproof.'],
    ['The Tarn 2 weighs 3 kg. It is easy to forget that.', 'It is easy to forget that.'],
    ['Tarn launched a phone. It costs $5.', 'It costs $5.'],
    ['Hamlet was written by Shakespeare. He died in 1616.', 'He died in 1616.'],
    ['Ada Orrin hired Eve Marsh. She resigned.', 'She resigned.'],
    ['The mood is calm. It has a garden.', 'It has a garden.'],
  ])('a pronoun after: %s', (text, expected) => {
    expect(statements(text).at(-1)).toBe(expected);
  });

  test.each([
    ['Please write a short, sad poem about rain.', 0],
    ['Pretend you are a pirate.', 0],
    ['Did Poe write a poem about a raven?', 1],
    ['Write a summary of this story.', 1],
    ['Tell me the story of Rome.', 1],
  ])('fiction: %s', (question, count) => {
    expect(read('The raven flew for 3 days.', question)).toHaveLength(count);
  });
});

test('ranges hold markup and marks, which are listed', () => {
  const text = '- **It is red.** [1, 2] It is big (Passage 3). See https://a.example/x_(y). It fell【4†a】[^n][doc5].';
  const sentences = read(text);
  expect(
    textsOf(
      text,
      sentences.map(({ range }) => range),
    ),
  ).toEqual([
    '**It is red.** [1, 2]',
    'It is big (Passage 3).',
    'See https://a.example/x_(y).',
    'It fell【4†a】[^n][doc5].',
  ]);
  expect(sentences.map(({ citations }) => citations.map(({ label }) => label))).toEqual([
    ['1', '2'],
    ['3'],
    [],
    ['4', 'n', '5'],
  ]);
  expect(sentences[2]?.links.map(({ url }) => url)).toEqual(['https://a.example/x_(y)']);
});

test('topics come nearest first, after the likeliest subject', () => {
  const sentences = read('## Early life\n\nShe met Eve Marsh. They left.', 'What did Ada Orrin do?');
  expect(sentences.at(-1)?.topics).toEqual(['Ada Orrin', 'Eve Marsh', 'Early life']);
});

test('every kept character points at itself, inside ranges that do not overlap', () => {
  fc.assert(
    fc.property(markdown, (block) => {
      let end = 0;
      for (const { range, statement, origin } of readBlock(block, startReading({ question: 'Is it red?' }, 'en'))
        .sentences) {
        expect(range.start).toBeGreaterThanOrEqual(end);
        end = range.end;
        expect(origin).toHaveLength(statement.length);
        const kept = origin.flatMap((offset, index) => (offset < 0 ? [] : [{ offset, unit: statement[index] }]));
        expect(kept).not.toEqual([]);
        expect(kept.filter(({ offset }) => offset < range.start || offset >= range.end)).toEqual([]);
        expect(kept.filter(({ offset, unit }) => unit !== ' ' && unit !== block[offset])).toEqual([]);
      }
    }),
    SEED,
  );
});

test('what looks like a byline is a claim when it answers a question', () => {
  expect(statements('By Jane Austen', 'Who wrote it?')).toEqual([expect.stringContaining('Jane Austen')]);
});
