import fc from 'fast-check';
import { expect, test } from 'vitest';
import { debate } from '../../../tools/argumentation/debate.ts';
import { stands } from '../../../tools/argumentation/dialectic.ts';
import { createPrefer, isNewer } from '../../../tools/argumentation/prefer.ts';

const SEEDED = { seed: 6, numRuns: 500 };

/** `says` is 0 for the claim's own value. `about` is a set of bits, so specificity is a partial order. */
const item = fc.record({
  says: fc.nat(2),
  about: fc.nat(3),
  origin: fc.record({
    id: fc.constant('source'),
    authority: fc.constantFrom(0, 0.2, 0.5, 0.5, 0.9),
    date: fc.constantFrom(undefined, '2020', '2025', '2025-06-01', '2025-09-01'),
  }),
});
const items = fc.array(item, { minLength: 1, maxLength: 6 });
const order = fc.shuffledSubarray(['authority', 'specificity', 'recency']);

function run(all: any[], preferences: any = ['authority', 'specificity', 'recency']) {
  const prefer = createPrefer<any>(preferences, (a, b) => a.about !== b.about && (a.about & b.about) === b.about);
  return debate(all, { prefer, supports: ({ says }) => says === 0, differ: (a, b) => a.says !== b.says });
}

const resultOf = ({ outcome, winner }: any) => [outcome, outcome === 'won' ? winner.says : winner.says > 0];

test('neither the order of arguments nor a copy of one changes the result', () => {
  const shuffled = items.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(shuffled, order, ([all, others], preferences) => {
      const [first, second] = [run(all, preferences), run(others, preferences)];
      expect(resultOf(second)).toEqual(resultOf(first));
      expect(all.map((one) => second.statuses[others.indexOf(one)])).toEqual(first.statuses);
      expect(resultOf(run([...all, { ...others[0] }], preferences))).toEqual(resultOf(first));
    }),
    SEEDED,
  );
});

test('a winner is undefeated or reinstated, and all that stand agree with it', () => {
  fc.assert(
    fc.property(items, order, (all, preferences) => {
      const { statuses, winner, outcome, loser } = run(all, preferences);
      const standing = all.filter((_, at) => stands(statuses[at]));
      expect(standing.includes(winner)).toBe(outcome === 'won');
      expect(standing.filter(({ says }) => outcome !== 'won' || says !== winner.says)).toEqual([]);
      expect(loser === undefined).toBe(all.every(({ says }) => says === winner.says));
    }),
    SEEDED,
  );
});

test('no branch of the tree returns to an argument', () => {
  const walk = ({ argument, defeaters }: any, line: number[]) => {
    expect(line).not.toContain(argument);
    for (const defeater of defeaters) walk(defeater, [...line, argument]);
  };
  fc.assert(
    fc.property(items, order, (all, preferences) => {
      for (const root of run(all, preferences).tree) walk(root, []);
    }),
    SEEDED,
  );
});

test('no number of weaker arguments beats a stronger one', () => {
  fc.assert(
    fc.property(items, item, (weak, one) => {
      const strong = { ...one, origin: { ...one.origin, authority: 1 } };
      expect(resultOf(run([...weak, strong]))).toEqual(['won', strong.says]);
    }),
    SEEDED,
  );
});

test('a reinstated argument shows its defeater, and what defeated that', () => {
  const all = [0.2, 0.5, 0.9].map((authority, at) => ({ says: at % 2, about: 0, origin: { id: 'source', authority } }));
  const proper = { kind: 'proper', preference: 'authority' };
  expect(run(all).tree[0]).toEqual({
    argument: 0,
    defeaters: [{ ...proper, argument: 1, defeaters: [{ ...proper, argument: 2, defeaters: [] }] }],
  });
});

test.each([
  ['2025-06-01', '2024', true],
  ['2025-06-01', '2025', false],
  ['2025', undefined, false],
  [undefined, '2025', false],
])('%s is newer than %s: %s', (a, b, expected) => {
  expect(isNewer({ id: 'a', date: a } as any, { id: 'b', date: b } as any)).toBe(expected);
});
