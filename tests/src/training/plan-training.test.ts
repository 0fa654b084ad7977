import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { chooseStart } from '../../../src/training/plan-training.ts';
import { loadHead } from '../../../tools/judging/shipped-heads.ts';
import { writeTinyModel } from '../../support/tiny-model.ts';

test('a model that shows no states, as an ONNX export does, goes on from the portable head', async () => {
  const model = writeTinyModel('bert');
  onTestFinished(() => rmSync(model, { recursive: true }));
  const encoder: any = { weights: 'unknown', encode: async () => ({ summary: new Float32Array() }) };
  expect(await chooseStart(encoder, model, model)).toMatchObject({ layers: [], from: await loadHead('portable') });
});
