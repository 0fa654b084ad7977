import { expect, test } from 'vitest';
import { applyEdits } from '../../../tools/text/edits.ts';
import { removeEmptiedHeadings } from '../../../tools/text/emptied-headings.ts';

function tidy(text: string) {
  const edits = Array.from(text.matchAll(/\s*Bad\./g), ({ 0: gone, index }, claim) => {
    return { start: index, end: index + gone.length, replacement: '', claim };
  });
  const mended = applyEdits(text, edits);
  const removals = removeEmptiedHeadings(mended, edits);
  return { text: applyEdits(mended, removals), claims: removals.map(({ claim }) => claim) };
}

test.each([
  ['## A\n\nBad.\n\n## B\n\nOne.', '## B\n\nOne.'],
  ['## A\r\n\r\nOne.\r\n\r\n## B\r\n\r\nBad.\r\n', '## A\r\n\r\nOne.\r\n'],
  ['# A\n\n## B\n\nBad.\n\n## C\n\nBad.\n\n# D\n\nOne.', '# D\n\nOne.'],
  ['One.\n\n# A\n\n## B\n\nBad.\n\n## C\n\nBad.', 'One.'],
  ['# A\n\nBad.\n\n## B\n\nOne.', '# A\n\n## B\n\nOne.'],
  ['**A**\n\nBad.\n\n---\n\n**B**\n\nOne.', '**B**\n\nOne.'],
  ['One.\n\n---\n\n## A\n\nBad.', 'One.'],
  ['## Step 1: Mix\n\nBad.\n\n## Step 2: Bake\n\nOne.', '## Step 1: Bake\n\nOne.'],
  ['## 1. Mix\n\nBad.\n\n## 2. Bake\n\nOne.', '## 1. Bake\n\nOne.'],
  ['## A\n\n## B\n\nOne. Bad.', '## A\n\n## B\n\nOne.'],
  ['## Opened in 1902\n\nBad.', '## Opened in 1902'],
  ['```markdown\nOne.\n\n## A\n\nBad.\n```', '```markdown\nOne.\n```'],
])('%j becomes %j', (text, expected) => {
  expect(tidy(text).text).toBe(expected);
});

test('the edit keeps the fields of the one that emptied the section', () => {
  expect(tidy('## A\n\nOne. Bad.\n\n## B\n\nBad.').claims).toEqual([1]);
});
