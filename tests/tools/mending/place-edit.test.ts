import { expect, test } from 'vitest';
import { placeEdit } from '../../../tools/mending/place-edit.ts';
import { applyEdits } from '../../../tools/text/edits.ts';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';

function edit(block: string, words: string, replacement = ''): string | undefined {
  const [sentence] = readBlock(block, startReading({}, 'en')).sentences;
  const start = sentence.statement.indexOf(words);
  const edits = placeEdit(block, sentence, { start, end: start + words.length, replacement });
  return edits && applyEdits(block, edits);
}

test.each([
  ['It has a lamp and **a stove** [1].', ' and a stove', 'It has a lamp [1].'],
  ['It has **a lamp and a stove**.', ' and a stove', 'It has **a lamp**.'],
  ['It has a lamp and [a stove](https://a.example).', ' and a stove', 'It has a lamp.'],
  ['It has a red *tin lamp* inside.', 'red tin ', 'It has a *lamp* inside.'],
  ['It has *a lamp and a* stove today.', ' and a stove', 'It has *a lamp* today.'],
  ['It has a lamp and\r\na stove.', ' and a stove', 'It has a lamp.'],
])('%j loses %j', (block, words, mended) => {
  expect(edit(block, words)).toBe(mended);
});

test("a source's words never become markup", () => {
  expect(edit('The owner is Ida.', 'Ida', '[Ana](https://a.example)')).toBeUndefined();
});
