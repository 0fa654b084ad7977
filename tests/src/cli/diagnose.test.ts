import { expect, test } from 'vitest';
import type { Diagnosis } from '../../../src/index.ts';
import { createProject, RIGHT, WRONG } from './run-cli.ts';

const jsonLines = (lines: object[]) => lines.map((line) => JSON.stringify(line)).join('\n');

test('shows the spread of a file over the classes, and the accuracy on each', async () => {
  const data = jsonLines([
    { text: WRONG, sources: [RIGHT], label: 'refuted', faults: ['1923'], class: 'bridges' },
    { text: RIGHT, sources: [RIGHT], label: 'supported', class: 'entity' },
  ]);
  const { code, stdout } = await createProject({ 'data.jsonl': data }).run(['diagnose', 'data.jsonl']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^date +1 +50% +1 +1\.000/m);
  expect(stdout).toMatch(/^entity +1 +50% +1 +1\.000/m);
  expect(stdout).toMatch(/^role +0 +0% +0 +- +-$/m);
  expect(stdout).toContain('The class of 1 record is a guess');
});

test('without a file it runs the built-in set, and scores nothing that was left unchecked', async () => {
  const { code, stdout } = await createProject().run(['diagnose', '--json', '--model', './nowhere']);
  const { records, guessed, classes }: Diagnosis = JSON.parse(stdout);
  expect({ code, records, guessed }).toEqual({ code: 3, records: 312, guessed: 0 });
  expect(classes.find(({ name }) => name === 'number')).toMatchObject({ records: 24, checked: 0 });
  expect(classes.find(({ name }) => name === 'number')?.metrics).toEqual({});
});

test('names a bad line', async () => {
  const { code, stderr } = await createProject().run(['diagnose', '-'], jsonLines([{ text: RIGHT, label: 'fine' }]));
  expect(code).toBe(2);
  expect(stderr).toContain('Line 1');
});
