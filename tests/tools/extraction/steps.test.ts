import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitExcerpts } from '../../../tools/extraction/excerpts.ts';
import { spanChances } from '../../../tools/extraction/local/network.ts';
import { findPhrases, phrasesAt } from '../../../tools/extraction/patterns.ts';
import { askOfPairs, openGuide } from '../../../tools/extraction/questions.ts';
import { settle } from '../../../tools/extraction/settle.ts';
import { GENERAL } from '../../../tools/ontology/general.ts';
import { readForm } from '../../../tools/ontology/read-form.ts';

test.each([
  [
    'en',
    'The Bank of England paid Plains Aero, Inc. $120 million for C++ tools.',
    ['Bank of England', 'Plains Aero, Inc.', '$120 million', 'C++'],
  ],
  ['ru', 'Модель GPT-3 решает задачу обучения с подкреплением.', ['GPT-3', 'обучения с подкреплением']],
])('the patterns find terms in %s, and none ends in a linking word', (language, text, wanted) => {
  const phrases = splitExcerpts(text, language).flatMap((excerpt) =>
    findPhrases(excerpt, []).map((phrase) => phrase.text),
  );
  expect(phrases).toEqual(expect.arrayContaining(wanted));
  expect(phrases.filter((phrase) => / (?:of|for|с)$/.test(phrase))).toEqual([]);
});

test('excerpts are short, and leave out only white space', () => {
  const piece = fc.constantFrom('Word', 'слово', '. ', '\n\n', ' ', '😀', '-', '1,5', 'x'.repeat(900), '('.repeat(200));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join('');
      const excerpts = splitExcerpts(text, 'ru');
      expect(
        excerpts
          .map((one) => text.slice(one.start, one.end))
          .join('')
          .replace(/\s/g, ''),
      ).toBe(text.replace(/\s/g, ''));
      expect(excerpts.every((one) => one.text.length <= 700 && one.tokens.length <= 150)).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the chances of spans are those of all their disjoint sets', () => {
  const spans = [
    { start: 0, end: 1 },
    { start: 0, end: 2 },
    { start: 1, end: 2 },
  ];
  // The sets weigh 1 (none), 2, 3, 5 and 2 * 5.
  const chances = spanChances(spans, [2, 3, 5].map(Math.log), 2);
  expect(chances).toEqual([12 / 21, 3 / 21, 15 / 21].map((chance) => expect.closeTo(chance)));
});

test('whatever an answerer says, every triple conforms to the ontology', () => {
  const guide = openGuide(readForm(GENERAL), async () => []);
  const [excerpt] = splitExcerpts('Aa Bb Cc Dd', 'en');
  const phrases = phrasesAt(excerpt, excerpt.tokens);
  const stream = fc.infiniteStream(fc.noBias(fc.integer({ min: 1, max: 100 })));
  fc.assert(
    fc.property(stream, (numbers) => {
      const next = () => numbers.next().value / 100;
      const mentions = phrases.map((phrase) => ({
        phrase,
        chances: new Map(guide.ontology.classes.map(({ name }) => [name, next() / 7])),
      }));
      const pairs = askOfPairs(excerpt, mentions, guide);
      const { terms, links } = settle(
        mentions,
        pairs,
        pairs.map(({ options }) => options.map(next)),
        guide.hierarchy,
      );
      const classOf = (mention: unknown) => terms.find((term) => term.mention === mention)?.class;
      expect(links.length).toBeGreaterThan(0);
      for (const { subject, relation, object } of links) {
        expect(relation.domain).toContain(classOf(subject));
        expect(relation.range).toContain(classOf(object));
        if (relation.functional)
          expect(links.filter((link) => link.subject === subject && link.relation === relation)).toHaveLength(1);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
