import { expect, test } from 'vitest';
import { isChangeable, timeOf } from '../../../tools/moments/changeable.ts';

/** The suspect stands in brackets. */
function isPresentState(marked: string, language = 'en') {
  const statement = marked.replace(/[[\]]/g, '');
  const suspect = { start: marked.indexOf('['), end: marked.indexOf(']') - 1 };
  return isChangeable(statement, suspect, language) && timeOf(statement, suspect, language) === 'present';
}

test.each([
  ['The club is led by [Jon Berg].'],
  ['[Jon Berg] is the mayor of Ferrow.'],
  ['The fee is [2.5%].'],
  ['It costs [$12].'],
  ['Founded in 1901, Norvik employs [500] people.'],
  ['The latest version is [4.2.1].'],
  ['The world record is [9.58 seconds].'],
  ['Die Stadt hat [50.000] Einwohner.', 'de'],
  ['Билет стоит [500] рублей.', 'ru'],
])('"%s" may change', (marked, language?) => {
  expect(isPresentState(marked, language)).toBe(true);
});

test.each([
  ['The capital is [Ferrow].'],
  ['The tower is [95 metres] tall.'],
  ['The mayor was born in [1961].'],
  ['The first president was [Jon Berg].'],
  ['The bridge cost [$12 million].'],
  ['The festival drew [18,000] visitors.'],
  ['The 2010 census lists [500] people.'],
  ['Die Stadt hatte [50.000] Einwohner.', 'de'],
  ['Билет стоил [500] рублей.', 'ru'],
])('"%s" is fixed', (marked, language?) => {
  expect(isPresentState(marked, language)).toBe(false);
});
