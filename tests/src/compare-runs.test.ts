import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareRuns } from '../../src/index.ts';
import { createProject, RIGHT, WRONG } from './cli/run-cli.ts';

const mark = (id: number, faulty: boolean, flagged: boolean): any => ({
  ...{ id, group: String(id), status: 'checked', faulty, flagged, risk: Number(flagged) },
  ...{ label: faulty ? 'refuted' : 'supported', verdict: flagged ? 'refuted' : 'supported' },
  ...{ characters: null, claims: [], edits: null },
});
const runOf = (results: any[]) => ({ fingerprint: 'f', results });

test('pairs answers by id, and leaves out those that either run lacks', () => {
  const before = [mark(1, true, false), mark(2, false, false), mark(3, true, true), mark(4, true, true)];
  const after = [{ id: 3, group: '3', status: 'unchecked' }, mark(2, false, true), mark(1, true, true)];
  expect(compareRuns(runOf(before), runOf(after))).toMatchObject({
    ...{ paired: 2, unchecked: 1, unmatched: 1, fixed: [1], broken: [2] },
    metrics: { recall: { before: 0, after: 1, change: { value: 1 } }, accuracy: { change: { value: 0 } } },
  });
});

test('a small, steady gain is clear, though the intervals of the runs overlap', () => {
  const run = (right: number) => runOf(Array.from({ length: 100 }, (_, id) => mark(id, true, id < right)));
  const { value, interval } = compareRuns(run(50), run(58)).metrics.accuracy.change;
  expect(value).toBeCloseTo(0.08);
  expect(interval?.[0]).toBeGreaterThan(0);
});

test('swapping the runs turns every change round', () => {
  const rows = fc.array(fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()), { minLength: 1, maxLength: 6 });
  const property = fc.property(rows, (flags) => {
    const [a, b] = [1, 2].map((side) => runOf(flags.map((row, id) => mark(id, row[0], row[side]))));
    const [there, back] = [compareRuns(a, b), compareRuns(b, a)];
    expect(there.fixed).toEqual(back.broken);
    for (const [name, { change }] of Object.entries(there.metrics)) {
      expect(change.value).toBeCloseTo(-back.metrics[name].change.value);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test('runs of other answers are refused', () => {
  const run = runOf([mark(1, true, true)]);
  expect(() => compareRuns(run, runOf([mark(2, true, true)]))).toThrow(/no id in common/);
  expect(() => compareRuns(run, runOf([mark(1, false, true)]))).toThrow(/1 has another label/);
});

test('eval sets a new run, or a saved one, against a saved one', async () => {
  const rows = [
    { id: 'wrong', text: WRONG, sources: [RIGHT], label: 'refuted' },
    { id: 'right', text: RIGHT, sources: [RIGHT], label: 'supported' },
  ];
  const { run, path } = createProject({ 'data.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') });
  writeFileSync(path('usual.json'), (await run(['eval', 'data.jsonl', '--json'])).stdout);

  const strict = await run(['eval', 'data.jsonl', '--strictness', '1', '--compare', 'usual.json']);
  expect(strict.stdout).toMatch(/^2 answers compared.*^accuracy +1\.000 +0\.500 +-0\.500.*^Broken: 1 \(right\)$/ms);
  const same = await run(['eval', '--compare', 'usual.json', 'usual.json', '--json']);
  expect([same.code, JSON.parse(same.stdout)]).toMatchObject([0, { paired: 2, fixed: [], broken: [] }]);
  const mistaken = await run(['eval', '--compare', 'usual.json', 'data.jsonl']);
  expect(mistaken).toMatchObject({ code: 2, stderr: expect.stringMatching(/data\.jsonl is not a saved run/) });
});
