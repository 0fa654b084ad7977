import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lookAhead } from '../../agents/look-ahead.ts';

test('passes every step on in order, with enough begun after it and no more', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(7)), fc.integer({ min: 1, max: 12 }), (sizes, count) => {
      const steps = sizes.map((size) => ({ sentences: new Array(size).fill('') }));
      const begun = [];
      const passed = [];
      let lasts = 0;
      const sizeOf = (some) => some.flatMap(({ sentences }) => sentences).length;
      for (const step of lookAhead(
        steps,
        count,
        (one) => begun.push(one),
        () => lasts++,
      )) {
        const open = begun.slice(passed.length);
        expect(open[0]).toBe(step);
        expect(lasts || sizeOf(open) >= count).toBeTruthy();
        expect(sizeOf(open.slice(0, -1))).toBeLessThan(count);
        passed.push(step);
      }
      expect(passed).toEqual(steps);
      expect(lasts).toBe(1);
    }),
    { seed: 1 },
  );
});
