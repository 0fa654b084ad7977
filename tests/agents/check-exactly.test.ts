import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { createFactmend } from '../../src/create-factmend.ts';
import { markdown, SEED } from '../tools/text/answers.ts';
import { exactFaults } from './exact-faults.ts';

const factmend = createFactmend({ evidence: [], resultCache: false, threads: 1 });
afterAll(() => factmend.close());

const sources = [
  'Unworn jackets can be returned within 30 days. The form is at https://tarn.example/returns.',
  'Parcels leave the warehouse every Tuesday. "We pack every parcel by hand," said Ana Ruiz. Joel Kemp drives the van.',
];
const RETURNS = 'Unworn jackets can be returned within 30 days';

test.each([
  [`😀 ${RETURNS} [7].`, '[7]'],
  [`[${RETURNS}](https://tarn.example/refunds).`, 'https://tarn.example/refunds'],
  [`${RETURNS}.\n\nSources:\n- https://tarn.example/refunds`, 'https://tarn.example/refunds'],
])('%s is unsupported, and repair keeps it', async (text, suspect) => {
  const { claims, faults, repair } = await factmend.repair({ text, sources });
  const start = text.indexOf(suspect);
  const suspects = [{ start, end: start + suspect.length, text: suspect }];
  expect(claims.at(-1)).toMatchObject({ verdict: 'unsupported', support: 0, suspects });
  expect(faults).toBe(1);
  expect(repair).toMatchObject({ text, faults: 1, converged: true });
});

test('a mark that names the wrong source is given the right one', async () => {
  const { verdict, repair } = await factmend.repair({ text: `${RETURNS} [2].`, sources });
  expect([verdict, repair.text]).toEqual(['unsupported', `${RETURNS} [1].`]);
});

test('right marks and links change nothing', async () => {
  const { claims } = await factmend.check({ text: `${RETURNS} [1].\n\nhttps://tarn.example/returns`, sources });
  expect(claims).toMatchObject([{ verdict: 'supported', suspects: [] }]);
});

test("another speaker's words are refuted", async () => {
  const [claim] = (await factmend.check({ text: '"We pack every parcel by hand," said Joel Kemp.', sources })).claims;
  expect(claim).toMatchObject({ verdict: 'refuted', reason: expect.stringContaining('to Ana Ruiz') });
  expect(claim?.suspects.map(({ text }) => text).join()).toContain('Joel Kemp');
  expect(claim?.evidence[0]).toMatchObject({ stance: 'refutes', quote: expect.stringContaining('Ana Ruiz') });
});

test('a faulty sentence gains a suspect', async () => {
  const [claim] = (await factmend.check({ text: 'Unworn jackets can be returned within 45 days [7].', sources }))
    .claims;
  expect(claim?.suspects.map(({ text }) => text)).toEqual([expect.stringContaining('45'), '[7]']);
});

test('a suspect is never empty, and what a source holds is never one', async () => {
  const quoting = fc.tuple(markdown, markdown).map(([a, b]) => `${a} Ruiz said, "the old mill is ${b}" ${a}`);
  await fc.assert(
    fc.asyncProperty(quoting, async (text) => {
      for (const suspect of (await exactFaults({ text, sources })).suspects) expect(suspect).not.toBe('');
      const { faults } = await exactFaults({ text, sources: [`${sources[0]} https://a.example`] });
      expect(faults.map(({ suspect }) => suspect)).not.toContain('https://a.example');
    }),
    { ...SEED, numRuns: 60 },
  );
});
