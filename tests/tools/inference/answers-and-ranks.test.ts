import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openEncoders } from '../../../src/open-encoders.ts';
import { resolveSettings } from '../../../src/resolve-settings.ts';
import { sliceOf } from '../../../tools/text/ranges.ts';
import { openTestEncoders } from '../../support/open-encoders.ts';
import { temporaryFolder, writeTinyModel } from '../../support/tiny-model.ts';
import { TINY_PAIR } from './pairs.ts';

const openTiny = (use: any, family: any = 'bert', precision = 'int8') =>
  openTestEncoders({ precision }).open(writeTinyModel(family, temporaryFolder(), 1, use), use);

function openReal(model: string, use: any) {
  const encoders = openEncoders(resolveSettings({ threads: 1 }));
  onTestFinished(() => encoders.close());
  return encoders.open(model, use);
}

const BRIDGE =
  'The Orlen Bridge opened on 14 May 1932 after six years of work. It is 1,204 metres long and cost £3.5 million. Its designer, Marta Kowalczyk, died before the opening.';

// The expected values are those of transformers 5 on PyTorch, in fp32, for the same weights.
describe.each([
  ['bert', 0.213348, { start: 38, end: 58, probability: expect.closeTo(0.0029086, 6) }],
  ['distilbert', 0.578371, { start: 38, end: 51, probability: expect.closeTo(0.0018848, 6) }],
  ['deberta-v3', 1.223809, { start: 30, end: 64, probability: expect.closeTo(0.0057406, 6) }],
])('a %s model', (family, logit, best) => {
  test('answers as PyTorch does', async () => {
    const { findAnswers } = await openTiny('answering', family, 'fp32');
    const answers = await findAnswers(TINY_PAIR.hypothesis, TINY_PAIR.premise);
    expect(answers).toHaveLength(8);
    expect(answers[0]).toEqual(best);
  });

  test('ranks as PyTorch does', async () => {
    const { rank } = await openTiny('ranking', family, 'fp32');
    expect(await rank(TINY_PAIR.hypothesis, TINY_PAIR.premise)).toBeCloseTo(logit, 4);
  });
});

test.each([
  ['answering', 'findAnswers'],
  ['ranking', 'rank'],
])('%s gives a pair the same bits alone and in a batch', async (use, method) => {
  const run = (await openTiny(use))[method];
  const text = fc.array(fc.constantFrom('the', 'cat', 'ran', 'far', '.'), { maxLength: 8 }).map((all) => all.join(' '));
  const pairs = fc.sample(fc.tuple(text, text), { seed: 3, numRuns: 40 });
  const together = await Promise.all(pairs.map((pair) => run(...pair)));
  for (const [at, pair] of pairs.entries()) expect(await run(...pair)).toEqual(together[at]);
});

test('an answer never ends inside a number, and a blank passage has none', async () => {
  const { findAnswers } = await openTiny('answering');
  expect(await findAnswers('the cat', ' 1,204.5 ')).toMatchObject([{ start: 1, end: 8 }]);
  expect([await findAnswers('the cat', ''), await findAnswers('the cat', ' ')]).toEqual([[], []]);
});

test('only a passage that is being ranked is cut', async () => {
  const [{ rank }, { findAnswers }] = [await openTiny('ranking'), await openTiny('answering')];
  const fitting = 'cat '.repeat(60);
  expect(await rank('dog', `${fitting}ran far away`)).toBe(await rank('dog', fitting));
  await expect(rank(`${fitting}cat`, 'dog')).rejects.toMatchObject({ code: 'too-large' });
  await expect(findAnswers('dog', `${fitting}ran`)).rejects.toMatchObject({ code: 'too-large' });
});

test('a model of another kind is refused, even one that is already open', async () => {
  const folder = writeTinyModel('bert');
  await expect(openTestEncoders().open(folder, 'answering')).rejects.toThrow('does not answer questions');
  await expect(openTestEncoders().open(folder, 'ranking')).rejects.toThrow('not a reranker');
  const { rank, findAnswers } = await openTestEncoders().open(folder);
  await expect(rank('dog', 'cat')).rejects.toMatchObject({ code: 'model-unavailable' });
  await expect(findAnswers('dog', 'cat')).rejects.toMatchObject({ code: 'model-unavailable' });
});

test('a real model answers in whole words, placed in UTF-16 units', async () => {
  const { findAnswers } = await openReal('distilbert/distilbert-base-cased-distilled-squad', 'answering');
  const passage = `🎉🎉 ${BRIDGE}`;
  const answers = await findAnswers('Who designed the bridge?', passage);
  expect(sliceOf(passage, answers[0])).toBe('Marta Kowalczyk');
  expect(answers[0].probability).toBeGreaterThan(0.9);
  const splits = (at: number) => /\w\w/.test(passage.slice(at - 1, at + 1));
  expect(answers.flatMap(({ start, end }) => [start, end]).filter(splits)).toEqual([]);
});

test('a real model ranks as PyTorch does', async () => {
  const { rank } = await openReal('cross-encoder/ms-marco-MiniLM-L6-v2', 'ranking');
  expect(await rank('When did the Orlen Bridge open?', BRIDGE)).toBeCloseTo(10.78, 0);
  expect(await rank('Who scored twice?', BRIDGE)).toBeLessThan(-5);
});
