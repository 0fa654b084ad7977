import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editsOf } from '../../../tools/mending/candidate.ts';
import { proposeCuts } from '../../../tools/mending/propose-cuts.ts';
import { applyEdits } from '../../../tools/text/edits.ts';
import { findTerms } from '../../../tools/text/words.ts';
import { faultIn } from './fault.ts';

function cuts(marked: string, language = 'en'): string[][] {
  const fault = faultIn(marked, '', language);
  const known = [...findTerms(marked.replace(/⟦.*⟧/, ' '), language)];
  return proposeCuts(fault, known).map((seams) => seams.map((seam) => applyEdits(fault.statement, editsOf(seam))));
}

test.each([
  ['The kit has a lamp, a stove and ⟦a hammock⟧.', 'The kit has a lamp and a stove.'],
  ['The kit has a lamp, ⟦a hammock⟧, and a stove.', 'The kit has a lamp and a stove.'],
  ['The kit has ⟦a hammock⟧, a lamp, and a stove.', 'The kit has a lamp and a stove.'],
  ['We sell tea, cake, jam, and ⟦honey⟧.', 'We sell tea, cake, and jam.'],
  ['Ida Holm, ⟦a former pilot⟧, runs the mill.', 'Ida Holm runs the mill.'],
  ['The mill (⟦built of brick⟧) grinds rye.', 'The mill grinds rye.'],
  ['The mill — ⟦a listed building⟧ — grinds rye.', 'The mill grinds rye.'],
  ['The mill grinds rye, ⟦which is exported to Japan⟧.', 'The mill grinds rye.'],
  ['⟦Founded by monks⟧, the mill grinds rye.', 'The mill grinds rye.'],
  ['⟦Although the mill has no shop⟧, it sells rye flour.', 'The mill sells rye flour.'],
  ['The hotel has a ⟦heated⟧ outdoor pool.', 'The hotel has an outdoor pool.'],
  ['Parking ⟦and towels⟧ are included for guests.', 'Parking is included for guests.'],
  ['Das Zimmer hat einen Balkon, ein Bad und ⟦eine Sauna⟧.', 'Das Zimmer hat einen Balkon und ein Bad.', 'de'],
  ['房间配有阳台、浴室和⟦桑拿⟧。', '房间配有阳台和浴室。', 'zh'],
])('%s', (marked, mended, language = 'en') => {
  expect(cuts(marked, language)[0]).toContain(mended);
});

test.each([
  'The mill is located in ⟦Orlow⟧.',
  'It lies between Orlow and ⟦Tarn⟧.',
  'Once the glue is dry, ⟦paint the frame⟧.',
  'The lamps should arrive on ⟦Saturday⟧, March 14.',
  'The room has a ⟦cosy⟧ atmosphere.',
])('no clean cut: %s', (marked) => {
  expect(cuts(marked)).toEqual([]);
});

test('a cut is sorted and disjoint, takes the suspect, and keeps brackets paired', () => {
  const parts = ['the mill', 'grinds', 'rye', 'and', 'in 1902', ',', '(old)', '—', 'which', 'is', 'a', '"new"', ';'];
  const words = fc
    .array(fc.constantFrom(...parts), { maxLength: 8 })
    .map((some) => some.join(' ').replace(/ ([,;])/g, '$1'));
  fc.assert(
    fc.property(words, words, (before, after) => {
      const fault = faultIn(`${before} ⟦zinc⟧ ${after}.`.trim());
      for (const seam of proposeCuts(fault, ['mill', 'grind', 'rye']).flat()) {
        const edits = editsOf(seam);
        for (const [at, edit] of edits.entries()) expect(edit.start).toBeGreaterThanOrEqual(edits[at - 1]?.end ?? 0);
        const result = applyEdits(fault.statement, edits);
        expect(result).not.toContain('zinc');
        expect(result.split('(').length).toBe(result.split(')').length);
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});
