import { expect, test } from 'vitest';
import { createProject, RIGHT, WRONG } from '../run-cli.ts';

test('counts abstentions, unchecked lines and errors apart, and none of them in the mean', async () => {
  const rows = [
    ...[RIGHT, WRONG, 'Sorry, I cannot help with that.'].map((text) => ({ text, sources: [RIGHT] })),
    { text: RIGHT, sources: [] },
    { text: 7 },
  ];
  const { run, read } = createProject({ 'in.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') });
  const { code, stderr } = await run(['batch', 'in.jsonl', '--summary', 'summary.json']);
  expect(code).toBe(2);
  expect(stderr).toContain('1 clean, 1 with faults, 1 abstained, 1 unchecked, 1 error. Mean score 0.500 over 2 lines.');
  const counts = { total: 5, clean: 1, faulty: 1, abstained: 1, unchecked: 1, errors: 1 };
  expect(JSON.parse(read('summary.json'))).toEqual({ ...counts, scored: 2, meanScore: 0.5 });
});

test.each(['in.jsonl', 'out.jsonl'])('the summary is not written over %s', async (name) => {
  const { run, read } = createProject({ 'in.jsonl': '{}', 'out.jsonl': '{}' });
  const { code } = await run(['batch', 'in.jsonl', '--out', 'out.jsonl', '--summary', `./${name}`]);
  expect([code, read(name)]).toEqual([2, '{}']);
});
