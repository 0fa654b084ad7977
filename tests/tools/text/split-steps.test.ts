import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startReading } from '../../../tools/text/read-block.ts';
import { createReader } from '../../../tools/text/read-steps.ts';
import { createStepper, splitSteps } from '../../../tools/text/split-steps.ts';

function stepsOf(chunks: Iterable<string>, request = {}) {
  const stepper = createStepper(request);
  return [...[...chunks].flatMap((chunk) => [...stepper.push(chunk)]), ...stepper.finish()];
}
const piecesOf = (text: string) => stepsOf([text]).map(({ start, end }) => text.slice(start, end));

function statementsOf(steps: ReturnType<typeof splitSteps>) {
  const read = createReader(startReading({}, 'en'));
  return steps.flatMap((step) => {
    const { sentences, shift } = read(step);
    return sentences.map(({ statement, range }) => [shift + range.start, statement]);
  });
}

const rows = (count: number, row: (at: number) => string) => Array.from({ length: count }, (_, at) => row(at)).join('');

test('a sentence is out as soon as the space after it has come', () => {
  const stepper = createStepper({});
  expect([...stepper.push('The bridge opened in 1932.')]).toEqual([]);
  expect([...stepper.push(' ')]).toMatchObject([{ start: 0, end: 26, language: 'en' }]);
});

test.each([
  ['Dr. Lee paid $3.50 at 5 p.m. on Monday.', ' She left the U.S.', ' The end came soon.'],
  ['He said "Go home. Stay there."', ' Nobody went.'],
  ['Many people believe that bats are blind. That is a myth.', ' They see well.'],
  ['# Title', '\n\nIt has:', '\n\n1. Two lifts.', ' Both work.', '\n2. A pool'],
  ['| No. | Room |\n|---|---|\n| 1 | Blue |', '\n| 2 | Red |', '\n'],
  ['Run:', '\n```sh', '\nmake. it', '\n```', '\nDone.'],
  ['<think>', '\nHm. So.', '\n</think>', '\nYes.'],
  ['大桥于1932年通车。', '它很长。'],
  ['```markdown\n', 'One is here. Two is here.', '\n```'],
])('cuts %j from what follows', (...pieces) => expect(piecesOf(pieces.join(''))).toEqual(pieces));

test.each([
  `The box contains:\n${rows(80, (at) => `${at + 1}. ${at + 2} red pens\n`)}\nThat is all of it.`,
  `Prices:\n\n| Room | Price |\n|---|---|\n${rows(80, (at) => `| Suite ${at} | $${at} |\n`)}`,
  rows(60, (at) => `The tower is ${at} m tall. It has a lift. `),
  `Use this:\n\n\`\`\`js\n${rows(80, () => 'It is code. So is this.\n')}\`\`\`\n\nIt prints nine lines.`,
  `<think>\n${rows(80, () => 'It is a thought. So is this.\n')}</think>\n\nThe answer is nine.`,
  '**Hotel**\n\n- Rooms\n  - 12 doubles\n  - 3 singles\n- **Pool:** Heated. It opens at nine.',
])('a stream is read as the whole answer is, with bounded context: %#', (text) => {
  const steps = stepsOf([text]);
  expect(statementsOf(steps)).toEqual(statementsOf(splitSteps(text)));
  const fresh = steps.filter(({ head }) => head !== undefined);
  expect(Math.max(...fresh.map(({ start }, at) => (fresh[at + 1]?.start ?? text.length) - start))).toBeLessThan(800);
});

test('the question settles the language of a short opening', () => {
  const [first] = stepsOf(['Ja, gern. Das geht.'], { question: 'Kann ich die Jacke noch in der Filiale umtauschen?' });
  expect(first?.language).toBe('de');
});

test('the steps tile the text, are the same for any chunks, and lose no sentence', () => {
  const parts = [
    ...[
      'It is 3.5 m wide.',
      'Dr. Lee left!',
      'see',
      ' ',
      ' ',
      '\n',
      '\n\n',
      '\r\n',
      '- ',
      '1. ',
      '> ',
      '# ',
      '"',
      '**',
    ],
    ...['| a | b |\n', '|---|---|\n', '\n```\n', '<think>', '</think>', '桥很长。', '😀', '[1]', 'It has:'],
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 25, size: 'max' }), (chunks) => {
      const text = chunks.join('');
      const steps = stepsOf([text]);
      expect(steps.map(({ start, end }) => text.slice(start, end)).join('')).toBe(text);
      expect(stepsOf(chunks)).toEqual(steps);
      expect(stepsOf(text.split(''))).toEqual(steps);
      const wide = (found: unknown[][]) =>
        found
          .map(([, words]) => words)
          .join(' ')
          .includes('3.5 m');
      if (wide(statementsOf(splitSteps(text)))) expect(wide(statementsOf(steps))).toBe(true);
    }),
    { seed: 1, numRuns: 100 },
  );
});
