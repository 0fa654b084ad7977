import { expect, test } from 'vitest';
import { findNames } from '../../../tools/text/find-names.ts';
import { textsOf } from './answers.ts';

test.each([
  [
    'en',
    "The Bank of England hired Dr. B. K. Orrin from Texas A&M's staff.",
    ['Bank of England', 'B. K. Orrin', 'Texas A&M'],
  ],
  ['en', 'However, the iPhone app was written in C++ on a Monday in March.', ['iPhone', 'C++']],
  ['en', "Theresa May met Sean O'Neill. Lisbon was next.", ['Theresa May', "Sean O'Neill", 'Lisbon']],
  ['en', 'Founded in 1900, it grew. Give me more. Prices vary, as prices do.', []],
  ['ru', 'Однако Лев Толстой жил в Туле.', ['Лев Толстой', 'Туле']],
  ['de', 'Die Lieferung kommt aus Bremen.', ['Bremen']],
  ['zh', '他写了《红楼梦》。', ['红楼梦']],
])('%s: %s', (language, text, names) => {
  expect(textsOf(text, findNames(text, language))).toEqual(names);
});
