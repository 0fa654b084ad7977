import fc from 'fast-check';
import { expect, test } from 'vitest';
import { citeSentence, markSentence } from '../../../tools/text/annotate-sentence.ts';
import { applyEdits } from '../../../tools/text/edits.ts';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';
import { markdown, SEED } from './answers.ts';

const read = (block: string, language = 'en') =>
  readBlock(block, startReading({}, language)).sentences.filter(({ isAside }) => !isAside);
const annotate = (block: string, edit, language = 'en') =>
  applyEdits(
    block,
    read(block, language).flatMap((sentence) => edit(block, sentence) ?? []),
  );
const mark = (block: string, language = 'en') =>
  annotate(block, (text, sentence) => markSentence(text, sentence, language), language);
const cite = (block: string, labels = ['2']) =>
  annotate(block, (text, sentence) => citeSentence(text, sentence, labels));

test.each([
  ['en', 'Tea is red. **Milk is blue.** [1]', 'Tea is red. [unverified] **Milk is blue.** [1] [unverified]'],
  ['en', '**Opened in 1902**', '**Opened in 1902 [unverified]**'],
  ['en', 'The kit costs $5 and holds:\r\n- a pen', 'The kit costs $5 and holds [unverified]:\r\n- a pen [unverified]'],
  ['de', '> Der Tee ist rot.', '> Der Tee ist rot. [unbelegt]'],
  ['zh', '茶是红的。(奶是白的。)', '茶是红的。[未经核实] (奶是白的。)[未经核实]'],
])('marks in %s: %j', (language, block, expected) => {
  expect(mark(block, language)).toBe(expected);
});

test.each([
  ['Tea is **red**. *Milk is blue.*', 'Tea is **red** [2]. *Milk is blue.* [2]'],
  ['Tea is red.[1] Milk is blue.', 'Tea is red.[1] Milk is blue.[2]'],
  ['Tea is red[1]. See https://a.example.', 'Tea is red[1]. See https://a.example [2].'],
  ['It shuts at 5 p.m.', 'It shuts at 5 p.m. [2]'],
  ['She said "no."', 'She said "no." [2]'],
  ['| A | B |\n|-|-|\n| c | 5 |', '| A | B |\n|-|-|\n| c | 5 [2] |'],
  ['## Opened in 1902 ##', '## Opened in 1902 [2] ##'],
  ['- a pen;\n- a cup.', '- a pen [2];\n- a cup [2].'],
  ['茶是红的。', '茶是红的[2]。'],
])('cites %j', (block, expected) => {
  expect(cite(block)).toBe(expected);
});

test('several labels are joined as the answer joins them', () => {
  expect(cite('Tea is red.', ['1', '3', '1'])).toBe('Tea is red [1][3].');
  expect(cite('Tea is red [1, 2]. So is wine.', ['1', '3'])).toBe('Tea is red [1, 2]. So is wine [1, 3].');
});

test('a label that would be markup or a link is not written', () => {
  expect(cite('Tea is red.', ['a](https://a.example)', '^1', '*2*'])).toBe('Tea is red.');
  const defined = 'Tea is red.\n\n[2]: https://a.example';
  expect(cite(defined)).toBe(defined);
});

test.each([
  ['marking', mark],
  ['citing', cite],
])('%s changes no statement, and doing it again changes nothing', (_, change) => {
  const gist = (block: string) =>
    read(block).map(({ kind, statement, links }) => [kind, statement, links.map(({ url }) => url)]);
  fc.assert(
    fc.property(markdown, (block) => {
      const changed = change(block);
      expect(gist(changed)).toEqual(gist(block));
      expect(change(changed)).toBe(changed);
    }),
    { ...SEED, numRuns: 100 },
  );
});

test('the citations are seen', () => {
  fc.assert(
    fc.property(markdown, (block) => {
      const after = read(cite(block));
      for (const [index, sentence] of read(block).entries())
        if (citeSentence(block, sentence, ['2'])) expect(after[index].citations).toMatchObject([{ label: '2' }]);
    }),
    { ...SEED, numRuns: 100 },
  );
});
