import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, composeEdits, traceBack } from '../../../tools/text/edits.ts';
import { createOffsets } from '../../../tools/text/offsets.ts';

const short = fc.string({ unit: fc.constantFrom('a', 'b', ' '), maxLength: 3 });
const steps = fc.array(fc.tuple(fc.nat(4), fc.nat(4), short), { maxLength: 5 });

function editsOn(text: string, plan: [number, number, string][]) {
  let at = 0;
  return plan.flatMap(([skip, length, replacement]) => {
    const start = at + skip;
    at = start + length;
    return at <= text.length ? [{ start, end: at, replacement }] : [];
  });
}

test('composed edits do what both rounds do, and are sorted and disjoint', () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 25 }), steps, steps, (text, one, two) => {
      const first = editsOn(text, one);
      const middle = applyEdits(text, first);
      const second = editsOn(middle, two);
      const composed = composeEdits(text, first, second);
      expect(applyEdits(text, composed)).toBe(applyEdits(middle, second));
      for (const [at, edit] of composed.entries())
        expect(edit.start).toBeGreaterThanOrEqual(composed[at - 1]?.end ?? 0);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('an offset goes back through the edits before it', () => {
  const edits = [
    { start: 0, end: 4, replacement: '' },
    { start: 6, end: 7, replacement: 'xyz' },
  ];
  expect([0, 1, 2, 4, 5].map(traceBack(edits))).toEqual([4, 5, 6, 6, 7]);
});

test('code-point offsets agree with iterating the text', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', '🎉', '𠮷', 'é')), fc.nat(), (characters, seed) => {
      const count = seed % (characters.length + 1);
      const units = characters.slice(0, count).join('').length;
      const offsets = createOffsets(characters.join(''));
      expect([offsets.toCodePoints(units), offsets.toUtf16(count)]).toEqual([count, units]);
    }),
    { seed: 1 },
  );
});
