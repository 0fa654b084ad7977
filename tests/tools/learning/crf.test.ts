import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectTags } from '../../../tools/learning/crf.ts';

const scores = (length: number) =>
  fc.array(
    fc.integer({ min: -40, max: 40 }).map((tenths) => tenths / 10),
    { minLength: length, maxLength: length },
  );

test('the marginals and transitions are those of summing over every path', () => {
  const property = fc.property(fc.array(scores(3), { minLength: 1, maxLength: 4 }), scores(16), (emissions, given) => {
    const transitions = Float32Array.from(given);
    const paths = emissions.reduce<number[][]>(
      (all) => all.flatMap((path) => [0, 1, 2].map((tag) => [...path, tag])),
      [[]],
    );
    const cellsOf = (path: number[]) => [...path, 3].map((to, at) => (path[at - 1] ?? 3) * 4 + to);
    const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
    const weightOf = (path: number[]) =>
      Math.exp(sum(path.map((tag, at) => emissions[at][tag])) + sum(cellsOf(path).map((cell) => transitions[cell])));
    const mean = (of: (path: number[]) => number) =>
      sum(paths.map((path) => of(path) * weightOf(path))) / sum(paths.map(weightOf));

    const { marginals, taken } = expectTags(emissions, transitions);
    for (const [at, shares] of marginals.entries()) {
      for (const [tag, share] of shares.entries())
        expect(share).toBeCloseTo(
          mean((path) => Number(path[at] === tag)),
          6,
        );
    }
    for (const [cell, count] of taken.entries()) {
      expect(count).toBeCloseTo(
        mean((path) => cellsOf(path).filter((own) => own === cell).length),
        6,
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a long sequence does not underflow', () => {
  const { marginals } = expectTags(Array(3000).fill([0, -3, -3]), new Float32Array(16).fill(-5));
  expect(marginals[1500][0]).toBeCloseTo(1 / (1 + 2 * Math.exp(-3)));
});
