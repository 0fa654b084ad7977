import { expect, test } from 'vitest';
import type { Training } from '../../../src/index.ts';
import { writeTinyModel } from '../../support/tiny-model.ts';
import { createProject } from './run-cli.ts';

test('--generate adds sentences to learn from, and none to those held out', async () => {
  const lines = Array.from({ length: 12 }, (_, at) => {
    const text = `The cat sat on ${20 + at} soft mats.`;
    return JSON.stringify({ text, sources: [text], language: 'en', label: 'supported' });
  });
  const { run, path } = createProject({ 'data.jsonl': lines.join('\n') });
  const flags = ['--model', writeTinyModel('bert', path('model'), 1), '--cache', path('cache'), '--epochs', '1'];
  const { stdout } = await run(['train', 'data.jsonl', '--name', 'cats', '--generate', '--json', ...flags]);
  const { learnedFrom, after }: Training = JSON.parse(stdout);
  expect(learnedFrom.answers + after.records).toBe(lines.length);
  expect(learnedFrom.sentences).toBeGreaterThan(2 * learnedFrom.answers);
});
