import { expect, test } from 'vitest';
import { judgeFeatures } from '../../../tools/judging/create-judge.ts';
import { packHead, unpackHead } from '../../../tools/judging/head-file.ts';
import { calibrate, fitPooling } from '../../../tools/judging/training/fit-pooling.ts';
import { trainHead } from '../../../tools/judging/training/train-head.ts';
import { createRandom } from '../../../tools/learning/random.ts';

const OPTIONS = {
  layers: [1],
  hidden: 8,
  epochs: 30,
  rate: 0.02,
  weightDecay: 0,
  dropout: 0,
  wordWeight: 0.5,
  seed: 1,
};

/** Sentences of four words, of which one may be at fault; its first state channel gives it away. */
function makeExamples(count: number, seed: number): any[] {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => {
    const fault = Math.floor(random() * 8);
    const faultyWords = [0, 1, 2, 3].map((word) => word === fault);
    const states = Int8Array.from(faultyWords.flatMap((isFaulty) => [isFaulty ? 30 : -5, random() * 20]));
    const words = faultyWords.map((_, at) => ({ start: at, end: at + 1 }));
    const features = { words, states, signals: new Float32Array(4), summary: Int8Array.of(random() * 20) };
    return { features, faultyWords, outcomes: [fault < 4 ? 'refuted' : 'supported'] };
  });
}

test('a head learns the verdict and the word at fault, the same each time, and survives its file', async () => {
  const head = await trainHead(makeExamples(256, 1), OPTIONS);
  expect(await trainHead(makeExamples(256, 1), OPTIONS)).toEqual(head);
  const stored = unpackHead(JSON.parse(JSON.stringify(packHead(head))));
  for (const { features, faultyWords, outcomes } of makeExamples(40, 2)) {
    const judgement: any = judgeFeatures(stored, features);
    expect(judgement[outcomes[0]]).toBeGreaterThan(0.8);
    expect(judgement.words.map(({ suspicion }: any) => suspicion > 0.5)).toEqual(faultyWords);
  }

  const flat = calibrate(head, { weights: [0], bias: [0, Math.log(5), 0, 0] });
  expect(judgeFeatures(flat, makeExamples(1, 3)[0].features)).toMatchObject({ supported: 0.125, refuted: 0.625 });
});

test('pooling trusts the reading that knows, and ignores the one that guesses', () => {
  const random = createRandom(1);
  const says = (supported: boolean) => (supported ? [0.8, 0.2, 1e-4, 1e-4] : [0.2, 0.8, 1e-4, 1e-4]).map(Math.log);
  const examples = Array.from({ length: 1000 }, () => {
    const truth = random() < 0.5;
    const readings = [says(random() < 0.8 ? truth : !truth), says(random() < 0.5)];
    return { readings, outcomes: [truth ? ('supported' as const) : ('refuted' as const)] };
  });
  const [knows, guesses] = fitPooling(examples).weights;
  expect(Math.abs(knows - 1)).toBeLessThan(0.2);
  expect(Math.abs(guesses)).toBeLessThan(0.2);
});
