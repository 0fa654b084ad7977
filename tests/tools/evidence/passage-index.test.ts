import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leadersOf } from '../../../tools/evidence/passage-index.ts';

test('the leaders are those that a stable sort would give', () => {
  const property = fc.property(
    fc.array(fc.nat(5), { size: 'medium' }),
    fc.integer({ min: 1, max: 9 }),
    (scores, count) => {
      const sorted = [...scores.keys()].filter((at) => scores[at] > 0).sort((a, b) => scores[b] - scores[a]);
      expect(leadersOf(scores, count)).toEqual(sorted.slice(0, count));
    },
  );
  fc.assert(property, { seed: 1 });
});
