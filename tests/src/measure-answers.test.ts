import { expect, test } from 'vitest';
import { measureAnswers } from '../../src/measure-answers.ts';
import { reportOn } from '../tools/learning/scorers/reports.ts';

test('unchecked and failed answers are counted apart, and never as clean', async () => {
  const texts = ['refuted', 'unchecked', 'failed'] as const;
  const run = async ({ text }: any) => {
    if (text === 'failed') throw new Error('It broke.');
    return reportOn(text, [[text, text, 0, text]]);
  };
  const answers = texts.map((text) => ({ request: { text }, label: 'supported' as const }));
  const { evaluation } = await measureAnswers(answers, { run });
  expect(evaluation).toMatchObject({ records: 3, unchecked: 1, failed: 1, metrics: { accuracy: { value: 0 } } });
  expect(evaluation.results.map(({ status }) => status)).toEqual(['checked', 'unchecked', 'failed']);
});

test('an abort rejects', async () => {
  const controller = new AbortController();
  const run = async () => {
    controller.abort(new Error('Stopped.'));
    throw controller.signal.reason;
  };
  const answers = [{ request: { text: 'a' }, label: 'supported' as const }];
  await expect(measureAnswers(answers, { run, signal: controller.signal })).rejects.toThrow('Stopped.');
});
