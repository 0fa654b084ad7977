import { subscribe } from 'node:diagnostics_channel';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_MODEL } from '../../../domain/settings.ts';
import { asCaller } from '../../../tools/inference/caller.ts';
import { OnnxBuilder, Type } from '../../../tools/inference/graph/onnx-builder.ts';
import { softmax } from '../../../tools/learning/softmax.ts';
import { openTestEncoders, REAL_CACHE } from '../../support/open-encoders.ts';
import { temporaryFolder, writeTinyModel } from '../../support/tiny-model.ts';
import { REAL_PAIRS, TINY_PAIR } from './pairs.ts';

const gap = ({ entailment, neutral, contradiction }: any, expected: number[]) =>
  Math.max(...[entailment, neutral, contradiction].map((value, at) => Math.abs(value - expected[at])));

// The expected probabilities are those of transformers 5 on PyTorch, in fp32, for the same weights.
describe.each([
  ['bert', [0.568042, 0.224178, 0.207781]],
  ['distilbert', [0.279223, 0.178437, 0.54234]],
  ['deberta-v3', [0.216009, 0.255753, 0.528238]],
  ['deberta-v2', [0.224852, 0.283406, 0.491742]],
] as const)('a %s model in a folder', (family, expected) => {
  test.each([
    ['fp32', 1e-5],
    ['int8', 1e-2],
  ])('matches PyTorch in %s, with its own label order', async (precision, tolerance) => {
    const encoder = await openTestEncoders({ precision }).open(writeTinyModel(family));
    expect(gap(await encoder.encode(TINY_PAIR), [...expected])).toBeLessThan(tolerance);
  });
});

describe('the default model', () => {
  const PYTORCH = [
    [0.0201, 0.9631, 0.01681],
    [0.00083, 0.99893, 0.00024],
    [0.99071, 0.00745, 0.00184],
    [0.98762, 0.01053, 0.00184],
  ];

  test.each([
    ['fp32', 1e-4],
    ['int8', 0.03],
  ])('matches PyTorch in %s, with no network once cached', async (precision, tolerance) => {
    const encoder = await openTestEncoders({ cache: REAL_CACHE, precision }).open(DEFAULT_MODEL);
    for (const [at, pair] of REAL_PAIRS.entries()) {
      expect(gap(await encoder.encode(pair), PYTORCH[at])).toBeLessThan(tolerance);
    }
  });

  test('gives a pair the same bits alone on one thread and in a batch on four', async () => {
    const open = (threads: number) => openTestEncoders({ cache: REAL_CACHE, threads }).open(DEFAULT_MODEL);
    const [encoder, wide] = await Promise.all([open(1), open(4)]);
    const words = fc.array(fc.constantFrom('the', 'ferry', 'left', 'at', '9', 'not', 'Oslo'), {
      minLength: 4,
      maxLength: 9,
    });
    const pairs = fc
      .sample(fc.tuple(words, words), { seed: 3, numRuns: 24 })
      .map(([premise, hypothesis]) => ({ premise: premise.join(' '), hypothesis: hypothesis.join(' ') }))
      .concat(REAL_PAIRS.slice(-1));
    const together = await Promise.all(pairs.map((pair) => wide.encode(pair, [8])));
    for (const [at, pair] of pairs.entries()) expect(await encoder.encode(pair, [8])).toEqual(together[at]);
  });

  test('gives a text the same bits when it stops early', async () => {
    const encoder = await openTestEncoders({ cache: REAL_CACHE }).open(DEFAULT_MODEL);
    const { hypothesis } = REAL_PAIRS[0];
    const { tokens, states } = await encoder.encode({ premise: '', hypothesis }, [3, 6]);
    expect(await encoder.readLayers(hypothesis, [3, 6])).toEqual({ tokens, states });
  });

  test('places tokens in UTF-16 units, and reads a control token as text', async () => {
    const encoder = await openTestEncoders({ cache: REAL_CACHE }).open(DEFAULT_MODEL);
    const hypothesis = '🎉🎉 ferry [SEP] harbour';
    const { tokens, states } = await encoder.encode({ premise: 'A boat.', hypothesis }, [8]);
    const pieces = tokens.map(({ start, end }) => hypothesis.slice(start, end).trim());
    expect(pieces).toEqual(expect.arrayContaining(['ferry', 'harbour']));
    expect(pieces).not.toContain('[SEP]');
    expect(states[0]).toHaveLength(tokens.length * 768);
  });

  test('leaves the event loop free while it works', async () => {
    const encoder = await openTestEncoders({ cache: REAL_CACHE }).open(DEFAULT_MODEL);
    await encoder.load();
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    await encoder.encode(REAL_PAIRS[3]);
    expect(delays.count).toBeGreaterThan(5);
  });
});

describe('other models', () => {
  test('a ready ONNX export of any family is used as it is, and the runtime keeps no telemetry', async () => {
    const home = temporaryFolder();
    for (const name of ['HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, home);
    onTestFinished(() => void vi.unstubAllEnvs());
    const folder = writeTinyModel('bert');
    // Its logits are the means of its inputs, for contradiction, entailment and neutral.
    const graph = new OnnxBuilder();
    const means = ['token_type_ids', 'attention_mask', 'input_ids'].map((name) => {
      const values = graph.op('Cast', [graph.input(name, Type.INT64, ['batch', 'length'])], { to: Type.FLOAT });
      return graph.op('ReduceMean', [values, graph.integers([1])]);
    });
    graph.output('logits', graph.op('Concat', means, { axis: 1 }));
    writeFileSync(join(folder, 'model.onnx'), graph.toBytes());
    rmSync(join(folder, 'model.safetensors'));
    editConfig(folder, { model_type: 'electra' });

    const encoders = openTestEncoders();
    const encoding = await (await encoders.open(folder)).encode({ premise: 'cat', hypothesis: 'dog' }, [1]);
    const [contradiction, entailment, neutral] = softmax([2 / 5, 1, (1 + 5 + 2 + 6 + 2) / 5]);
    expect(gap(encoding, [entailment, neutral, contradiction])).toBeLessThan(1e-6);
    expect(encoding.states).toEqual([]);
    expect(encoders.progress.map(({ stage }) => stage)).toEqual(['ready']);
    expect(readdirSync(home)).toEqual([]);
  });

  test('a folder whose weights changed is built again', async () => {
    const cache = temporaryFolder();
    const folder = writeTinyModel('bert');
    const before = await openTestEncoders({ cache }).open(folder);
    const expected = await before.encode(TINY_PAIR);
    writeTinyModel('bert', folder, 2);
    const after = await openTestEncoders({ cache }).open(folder);
    expect(after.weights).not.toBe(before.weights);
    expect((await after.encode(TINY_PAIR)).entailment).not.toBe(expected.entailment);
    expect(await before.encode(TINY_PAIR)).toEqual(expected);
  });

  test.each([
    [(folder: string) => editConfig(folder, { id2label: { 0: 'LABEL_0' } }), /not an NLI model.*LABEL_0/],
    [(folder: string) => editConfig(folder, { model_type: 'gpt2' }), /export this gpt2 model to ONNX/],
    [(folder: string) => rmSync(join(folder, 'tokenizer.json')), /has no tokenizer.json/],
    [(folder: string) => writeFileSync(join(folder, 'model.safetensors'), 'version https://git-lfs'), /cut short/],
    [(folder: string) => rmSync(folder, { recursive: true }), /no such folder/],
  ])('an unusable one is refused with the cause (%#)', async (spoil, message) => {
    const folder = writeTinyModel('bert');
    spoil(folder);
    await expect(openTestEncoders().open(folder)).rejects.toMatchObject({
      code: 'model-unavailable',
      message: expect.stringMatching(message),
    });
  });

  test('a pair past the length limit is refused, not cut', async () => {
    const encoder = await openTestEncoders().open(writeTinyModel('bert'));
    const pair = { premise: 'cat '.repeat(70), hypothesis: 'dog' };
    await expect(encoder.encode(pair)).rejects.toMatchObject({ code: 'too-large' });
  });

  test('an inference process that is killed or hangs is replaced, and a call is tried once more', async () => {
    let child: any;
    let kills = 0;
    subscribe('child_process', (message: any) => {
      child = message.process;
      if (kills-- > 0) child.once('spawn', () => child.kill('SIGKILL'));
    });
    const encoder = await openTestEncoders().open(writeTinyModel('bert'));
    const expected = await encoder.encode(TINY_PAIR);
    child.kill('SIGKILL');
    expect(await encoder.encode(TINY_PAIR)).toEqual(expected);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    child.kill('SIGSTOP');
    const hung = encoder.encode(TINY_PAIR);
    await vi.advanceTimersByTimeAsync(5 * 60_000).finally(vi.useRealTimers);
    expect(await hung).toEqual(expected);
    kills = 1;
    child.kill('SIGKILL');
    await expect(encoder.encode(TINY_PAIR)).rejects.toMatchObject({ code: 'model-unavailable' });
    expect(await encoder.encode(TINY_PAIR)).toEqual(expected);
  });

  test('the calls of a caller who leaves are dropped in the inference process', async () => {
    let [ran, replies] = [0, 0];
    subscribe('child_process', (message: any) =>
      message.process.on('message', ({ error }: any) => {
        replies++;
        if (!error) ran++;
      }),
    );
    const encoder = await openTestEncoders().open(writeTinyModel('bert'));
    const expected = await encoder.encode(TINY_PAIR);
    [ran, replies] = [0, 0];
    const leaving = new AbortController();
    const caller = { signal: leaving.signal };
    const left = asCaller(caller, () =>
      Promise.allSettled(Array.from({ length: 2000 }, () => encoder.encode(TINY_PAIR))),
    );
    await setImmediate();
    leaving.abort();
    expect(await encoder.encode(TINY_PAIR)).toEqual(expected);
    expect(new Set((await left).map(({ status }) => status))).toContain('rejected');
    await vi.waitFor(() => expect(replies).toBe(2001), 60_000);
    expect(ran).toBeLessThan(2001);
  });
});

function editConfig(folder: string, changes: object) {
  const file = join(folder, 'config.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...changes }));
}
