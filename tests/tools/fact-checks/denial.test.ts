import { expect, test } from 'vitest';
import { readDenial } from '../../../tools/fact-checks/matching/read-denial.ts';
import { readQuery } from '../../../tools/fact-checks/matching/read-query.ts';
import { proposeDenial } from '../../../tools/fact-checks/propose-denial.ts';
import { applyEdits } from '../../../tools/text/edits.ts';

const CLAIM = 'bats are blind.';

test.each([
  ["It's simply not true that bats are blind.", true],
  ['It is a common myth that bats are blind', true],
  ['The claim that bats are blind has been debunked.', true],
  ['"bats are blind." That is false.', true],
  ['bats are blind is a hoax.', true],
  ['FALSE: bats are blind', true],
  ['It is true that bats are blind.', false],
  ["It isn't a myth that bats are blind.", false],
  ['It is false that it is a myth that bats are blind.', false],
])('reads "%s"', (text, isDenied) => {
  expect(readDenial(text, CLAIM)).toEqual({ core: CLAIM, isDenied });
});

test('leaves "is a hoax" where that is what was checked', () => {
  expect(readDenial('Global warming is a hoax.', 'Climate change is a hoax.').isDenied).toBe(false);
});

test('cleans a post, and loses no word of a long one', () => {
  expect(readQuery('#SharkWeek &amp; more pic.twitter.com/x1 — Zoo (@zoo) May 4, 2019', 'en').text).toBe(
    'Shark Week & more — Zoo',
  );
  const long = `${'Some words here. '.repeat(60)}${'字'.repeat(600)}`;
  const { windows } = readQuery(long, 'en');
  expect(windows.join('')).toBe(long);
  expect(Math.max(...windows.map(({ length }) => length))).toBeLessThan(453);
});

test.each([
  ['Vaccines cause autism.', 'Vaccines do not cause autism.'],
  ['Otters do not hold hands.', 'Otters hold hands.'],
  ['A man was fined for whistling.', 'It is not true that a man was fined for whistling.'],
  ['Drinking bleach cures and prevents colds.', 'It is not true that drinking bleach cures and prevents colds.'],
  ['Beijing police banned and seized kites.', 'It is not true that Beijing police banned and seized kites.'],
  ['It is a myth that otters hold hands.', 'Otters hold hands.'],
])('denies "%s"', (statement, denied) => {
  expect(applyEdits(statement, [proposeDenial(statement) as any])).toBe(denied);
});
