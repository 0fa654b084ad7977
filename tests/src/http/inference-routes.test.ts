import { expect, test } from 'vitest';
import { BATCH_LIMITS, INFERENCE_PATH } from '../../../domain/remote-inference.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { createRemoteInference } from '../../../src/worker/remote-inference.ts';
import { API_KEYS, KEYS, openTinyChecker, postJson } from '../../support/keyed.ts';
import { writeTinyModel } from '../../support/tiny-model.ts';

const factmend = openTinyChecker({
  answerer: writeTinyModel('distilbert', undefined, 1, 'answering'),
  multilingualModel: writeTinyModel('bert', undefined, 2),
});
const app = createApp(factmend, { apiKeys: API_KEYS });
const ANN = { 'x-api-key': KEYS.ann };
const post = (batch: object) =>
  app.request(INFERENCE_PATH, postJson({ setup: factmend.fingerprint, judges: [], calls: [], ...batch }, ANN));

async function openRemote() {
  const sizes: number[] = [];
  const setup: any = await (await app.request(INFERENCE_PATH, { headers: ANN })).json();
  const remote = createRemoteInference(setup, async (batch) => {
    sizes.push(batch.calls.length);
    return (await post(batch)).json() as any;
  });
  return { remote, sizes };
}

const about = (statement: string, language = 'en') => ({
  statement,
  language,
  premise: 'the cat sat on a mat .',
  premiseLanguage: language,
  evidenceTerms: ['cat'],
  questionTerms: [],
});

test('every port gives over HTTP exactly what it gives in the process', async () => {
  const useAll = async ({ judgeFor, embed, rank, findAnswers, findManipulation, fingerprint }) => [
    await (await judgeFor(['en'])).judge(about('the dog sat .')),
    await (await judgeFor(['ru', 'en', 'ru'])).judge(about('the dog ran .', 'ru')),
    await embed('the cat ran far away'),
    await rank('a cat', 'the cat sat'),
    await findAnswers('the cat', 'a dog ran far away'),
    await findManipulation('the cat sat .', 'en'),
    fingerprint(),
  ];
  const results = await useAll((await openRemote()).remote as any);
  expect(results).toEqual(await factmend.infer(useAll as any));
  expect(results.at(-1)).not.toBe(factmend.fingerprint);
});

test('calls share batches, and one that fails leaves the others', async () => {
  const { remote, sizes } = await openRemote();
  const { judge } = await remote.judgeFor(['en']);
  const results = await Promise.allSettled([
    judge(about('the cat '.repeat(200))),
    ...Array.from({ length: BATCH_LIMITS.calls }, () => remote.rank('a cat', 'the cat sat')),
  ]);
  expect(sizes).toEqual([1, BATCH_LIMITS.calls, 1]);
  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([{ reason: { code: 'too-large' } }]);
});

test.each([
  ['a model', { model: './elsewhere' }, 400],
  ['a model in a call', { calls: [{ name: 'embed', inputs: ['a cat'], model: './elsewhere' }] }, 400],
  ['a file for a language', { calls: [{ name: 'judgeFor', inputs: [['./elsewhere']] }] }, 400],
  ['an unknown port', { calls: [{ name: 'constructor', inputs: [] }] }, 400],
  ['too many calls', { calls: Array(BATCH_LIMITS.calls + 1).fill({ name: 'embed', inputs: ['a cat'] }) }, 400],
  ['too many bytes', { calls: [{ name: 'embed', inputs: ['a'.repeat(BATCH_LIMITS.bytes)] }] }, 413],
  ['the fingerprint of other settings', { setup: 'other' }, 503],
])('a batch with %s is refused', async (_, batch, status) => {
  expect((await post(batch)).status).toBe(status);
});

test('the routes need a key, and tell no secret or path', async () => {
  expect((await app.request(INFERENCE_PATH)).status).toBe(401);
  expect((await app.request(INFERENCE_PATH, postJson({}))).status).toBe(401);
  expect((await createApp(factmend).request(INFERENCE_PATH)).status).toBe(404);
  expect(await (await app.request(INFERENCE_PATH, { headers: ANN })).text()).not.toContain('/');
});
