import { expect, test } from 'vitest';
import { readBlock, startReading } from '../../../tools/text/read-block.ts';

test.each([
  ['Grief shaped those years.', undefined, 'Her eldest sister died.'],
  ['Curie shaped those years.', undefined, "Curie's eldest sister died."],
  ['Baker was born in 1906.', undefined, "Baker's eldest sister died."],
  ['Baker sang well.', 'What became of Josephine Baker?', "Baker's eldest sister died."],
])('a pronoun stands for a name, not for a common noun: %s', (before, question, statement) => {
  const { sentences } = readBlock(`${before} Her eldest sister died.`, startReading({ question }, 'en'));
  expect(sentences.at(-1)?.statement).toBe(statement);
});
