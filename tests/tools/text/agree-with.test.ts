import { expect, test } from 'vitest';
import { agreeWith } from '../../../tools/text/agree-with.ts';
import { applyEdits } from '../../../tools/text/edits.ts';

/** The statement holds its edit as "{old>new}". */
function agree(marked: string, language = 'en') {
  const { 1: old, 2: replacement, index: start } = /\{(.*)>(.*)\}/.exec(marked);
  const statement = marked.replace(/\{.*\}/, () => old);
  const edit = agreeWith(statement, { start, end: start + old.length, replacement }, language);
  return edit && applyEdits(statement, [edit]);
}

test.each([
  ['{1>3} day is enough.', '3 days are enough.'],
  ['{1 day>3 days} is enough.', '3 days are enough.'],
  ['There are {3>1} pools.', 'There is 1 pool.'],
  ['There is only {one>two} heated pool in town.', 'There are only two heated pools in town.'],
  ['In May, {3>1} guards keep the gate.', 'In May, 1 guard keeps the gate.'],
  ['{1>4} person was hurt.', '4 people were hurt.'],
  ['{Two>One} cities signed.', 'One city signed.'],
  ['The inn has {1>2} guest room.', 'The inn has 2 guest rooms.'],
  ['Try these {2>1} tips:', 'Try this 1 tip:'],
  ['It is a {1>8}-day tour.', 'It is an 8-day tour.'],
  ['It weighs {1>3} kg.', 'It weighs 3 kg.'],
  ['Room {1>3} is free.', 'Room 3 is free.'],
  ['There are {3>5} pools, which are warm.', 'There are 5 pools, which are warm.'],
])('%s gives %s', (marked, expected) => {
  expect(agree(marked)).toBe(expected);
});

test.each([
  'There are {3>1} pools, which are warm.',
  '{3>1} pools in the town are warm.',
  '{3>1} of the pools are warm.',
  'It has {1>2} cactus.',
])('%s cannot be made to agree', (marked) => {
  expect(agree(marked)).toBeUndefined();
});

test('in another language, a number changes only if its noun keeps its form', () => {
  expect(agree('Есть {2>4} бассейна.', 'ru')).toBe('Есть 4 бассейна.');
  expect(agree('Есть {2>5} бассейна.', 'ru')).toBeUndefined();
  expect(agree('Es gibt {2>1} Zimmer.', 'de')).toBeUndefined();
});
