import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitPassages } from '../../../../tools/evidence/passages/split-passages.ts';
import { findLink } from '../../../../tools/evidence/subjects/find-link.ts';
import { sortBySubject } from '../../../../tools/evidence/subjects/sort-by-subject.ts';

const PAGES = {
  'Corvane (band)': 'Corvane is a rock band from Kestrany. It was formed in 1988. The band has nine albums.',
  'Corvane (ship)': 'Corvane was a steamer of the Holm Line. It was launched in 1902, and sank off Orlow.',
  Kestrany: 'Kestrany is a town on the Vell. The town was founded in 1274. Its mayor is Ilse Marn.',
  'Edvard Lunn': 'Edvard Peter Lunn (1850–1921) was an engineer. He was born in Kestrany. He died in 1921.',
  'Ada Orrin': 'Ada Orrin (1862–1940) was a painter. She taught Edvard Lunn. She died in 1940.',
  'Olaf II of Vell': 'Olaf II (1201–1260) was a king. He had five sons.',
  'Night Ferry': 'Night Ferry is a 1951 film written and directed by the Danish painter Ada Orrin. It stars Per Holt.',
  Prices: 'A day pass costs €9.',
};
const passagesOf = (pages: object, isPrivate = false, language = 'en') =>
  Object.entries(pages).flatMap(([title, text]) =>
    splitPassages({ origin: { id: title, title, authority: 0.5, private: isPrivate }, text }, language),
  );
const ALL = passagesOf(PAGES);
const query = (statement: string, rest = {}) => ({ statement, topics: [], language: 'en', ...rest });

/** The articles on entities that are heard, and those that may refute. */
function sort(statement: string, rest = {}, passages = ALL) {
  const standings = [...sortBySubject(query(statement, rest), passages).standings];
  const titlesOf = (some) => [...new Set(some.map(([{ origin }]) => origin.title))].filter((one) => one !== 'Prices');
  return { heard: titlesOf(standings), refuting: titlesOf(standings.filter(([, one]) => one.isOnSubject)) };
}

describe('namesakes', () => {
  test.each([
    ['the qualifier', 'Corvane dates from 1902.', { question: 'Tell me about the band Corvane.' }, 'Corvane (band)'],
    ["the claim's words", 'Corvane sank in 1988.', {}, 'Corvane (ship)'],
    ['the topics', 'It dates from 1988.', { topics: ['Corvane', 'Holm Line'] }, 'Corvane (ship)'],
  ])('are told apart by %s', (_, statement, rest, title) => {
    expect(sort(statement, rest)).toEqual({ heard: [title], refuting: [title] });
  });

  test('refute nothing when no clue decides', () => {
    expect(sort('Corvane dates from 1950.')).toEqual({ heard: ['Corvane (band)', 'Corvane (ship)'], refuting: [] });
  });
});

test.each([
  ['Lunn died in 1930.', {}, 'Edvard Lunn'],
  ['Olaf II had two sons.', {}, 'Olaf II of Vell'],
  ['He died in 1930.', { topics: ['Ada Orrin', 'Kestrany', 'Edvard Lunn'] }, 'Edvard Lunn'],
  ['She died in 1930.', { topics: ['Edvard Lunn', 'Ada Orrin'] }, 'Ada Orrin'],
  ['The town was founded in 1472.', { question: 'how old is kestrany' }, 'Kestrany'],
])('"%s" is about one article', (statement, rest, title) => {
  const { standings } = sortBySubject(query(statement, rest), ALL);
  const central = [...standings].filter(([, one]) => one.isCentral && one.isOnSubject);
  expect([...new Set(central.map(([{ origin }]) => origin.title))]).toEqual([title]);
});

test.each([
  ['Jonas Brandvik died in 1930.', {}],
  ['He died in 1930.', { topics: ['Jonas Brandvik'] }],
  ['He died in 1930.', { topics: ['Jonas Brandvik', 'Edvard Lunn'] }],
  ['He died in 1930.', {}],
])('no article refutes "%s", of someone who has none', (statement, rest) => {
  expect(sort(statement, rest).refuting).toEqual([]);
});

test('an answer need not name the one firm that the documents are about', () => {
  const passages = passagesOf({ Varn: 'Varn is a maker of lifts. The company has 300 staff.' });
  expect(sort('We have 200 staff.', {}, passages).refuting).toEqual(['Varn']);
});

test.each([
  ['ru', 'Её длина 400 км.', 'Какова длина Веллы?', { Велла: 'Велла — река. Длина 300 км.', Орла: 'Орла — река.' }],
  ['zh', '维尔河全长400公里。', '', { 维尔河: '维尔河是一条河。全长300公里。', 奥罗河: '奥罗河是一条河。' }],
  ['de', 'Tageskarten kosten 12 €.', '', { Tarife: 'Alle Tarife gelten ab Mai. Eine Tageskarte kostet 9 €.' }],
])('in %s, only the first document is about "%s"', (language, statement, question, pages) => {
  const [title] = Object.keys(pages);
  const sorted = sort(statement, { language, question }, passagesOf(pages, false, language));
  expect(sorted).toEqual({ heard: [title], refuting: [title] });
});

test('the order of the documents changes nothing', () => {
  const rest = { topics: ['Corvane', 'Kestrany'] };
  const sorted = (passages) => Object.values(sort('It was formed in 1990.', rest, passages)).map((one) => one.sort());
  const orders = fc.shuffledSubarray(Object.entries(PAGES), { minLength: Object.keys(PAGES).length });
  fc.assert(
    fc.property(orders, (pages) => void expect(sorted(passagesOf(Object.fromEntries(pages)))).toEqual(sorted(ALL))),
    { seed: 1, numRuns: 20 },
  );
});

describe('a missing link', () => {
  const linkOf = (statement: string, passages = ALL) => findLink(query(statement), passages, 'Night Ferry')?.query;

  test.each(['The director of Night Ferry', "Night Ferry's director", 'Its director', 'The writer of Night Ferry'])(
    'is found for "%s"',
    (subject) => expect(linkOf(`${subject} died in 1940.`)?.statement).toBe('Ada Orrin died in 1940.'),
  );

  test.each(['The mayor of Kestrany is Per Holt.', 'The population of Kestrany grew.', 'Its director was a painter.'])(
    'is not looked for in "%s"',
    (statement) => expect(linkOf(statement)).toBeUndefined(),
  );

  test('is not taken from a private document', () => {
    expect(linkOf('Its director died in 1940.', passagesOf(PAGES, true))).toBeUndefined();
  });
});
