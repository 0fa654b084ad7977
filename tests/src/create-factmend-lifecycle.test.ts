import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { getEventListeners } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { assembleFactmend } from '../../src/create-factmend.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { removeModel } from '../../tools/inference/models/model-entries.ts';
import { NAME, startHub, WEIGHTS } from '../support/hub.ts';
import { openTestEncoders } from '../support/open-encoders.ts';
import { temporaryFolder } from '../support/tiny-model.ts';

const REQUEST = { text: 'The cat sat on a mat.\n\nThe dog ran far away.', sources: ['The cat sat.'], language: 'en' };
const CHECKED = { verdict: expect.not.stringMatching('unchecked') };
const CLOSED = { name: 'AbortError', message: expect.stringContaining('closed') };

async function open(trouble: Parameters<typeof startHub>[0] = [], { onProgress = (_: any) => {}, ...options } = {}) {
  const { hub, requests } = await startHub(trouble);
  const [cache, home] = [temporaryFolder(), temporaryFolder()];
  const settings = resolveSettings({ model: NAME, cache, home, evidence: [], resultCache: false, ...options });
  const encoders = openTestEncoders({ cache, hub, onProgress });
  const factmend = assembleFactmend(settings, encoders);
  onTestFinished(factmend.close);
  const downloads = () => requests.filter(({ file }) => file === WEIGHTS).length;
  return { factmend, encoders, settings, cache, downloads };
}

function countForks() {
  const forked = vi.fn();
  subscribe('child_process', forked);
  onTestFinished(() => void unsubscribe('child_process', forked));
  return forked;
}

test('an abort rejects while the download hangs, and leaves no listener', async () => {
  const { factmend, downloads } = await open(['stall']);
  const controller = new AbortController();
  const checking = factmend.check(REQUEST, controller);
  await vi.waitFor(() => expect(downloads()).toBe(1), 60_000);
  controller.abort(new Error('enough'));
  await expect(checking).rejects.toThrow('enough');
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

test('an abort during the build leaves the model to other callers', async () => {
  const [aborted, kept] = [new AbortController(), new AbortController()];
  const { factmend, downloads } = await open([], {
    onProgress: ({ stage }) => void (stage === 'build' && aborted.abort()),
  });
  const other = factmend.check(REQUEST, kept);
  await expect(factmend.check(REQUEST, aborted)).rejects.toMatchObject({ name: 'AbortError' });
  expect(await other).toMatchObject(CHECKED);
  expect([downloads(), getEventListeners(kept.signal, 'abort')]).toEqual([1, []]);
});

test('close rejects a request that waits for a download, and a later one works', async () => {
  const { factmend, downloads } = await open(['stall']);
  const rejection = factmend.check(REQUEST).catch((error) => error);
  await vi.waitFor(() => expect(downloads()).toBe(1), 60_000);
  await factmend.close();
  expect(await rejection).toMatchObject(CLOSED);
  expect(downloads()).toBe(1);
  expect(await factmend.check(REQUEST)).toMatchObject(CHECKED);
});

test('after close, neither the next paragraph nor an old encoder starts a process', async () => {
  const { factmend, encoders } = await open();
  const encoder = await encoders.open(NAME);
  const events = factmend.events('check', REQUEST)[Symbol.asyncIterator]();
  await events.next();
  await factmend.close();
  const forked = countForks();
  await expect(events.next()).rejects.toMatchObject(CLOSED);
  await expect(encoder.encode({ premise: 'cat', hypothesis: 'dog' })).rejects.toThrow('closed');
  expect(forked).not.toHaveBeenCalled();
});

test('the result cache is opened again after close, even when the encoders stay open', async () => {
  const { encoders, settings } = await open();
  const home = temporaryFolder();
  const cached = { ...settings, home, resultCache: true };
  const factmend = assembleFactmend(cached, { ...encoders, close() {} });
  onTestFinished(factmend.close);
  await factmend.check({ ...REQUEST, text: 'The cat ran.' });
  await factmend.close();
  const expected = await factmend.check(REQUEST);

  encoders.close();
  const forked = countForks();
  expect(await factmend.check(REQUEST)).toEqual(expected);
  expect(forked).not.toHaveBeenCalled();
});

test('pull downloads again after remove, whether the last one failed or not', async () => {
  const { factmend, downloads } = await open(['error', 'error', 'error']);
  await expect(factmend.models.pull()).rejects.toThrow('HTTP 503');
  for (const expected of [4, 5]) {
    await factmend.models.remove(NAME);
    await factmend.models.pull();
    expect([downloads(), await factmend.models.list()]).toMatchObject([expected, [{ ready: true }]]);
  }
});

test('recovers from a damaged graph once another program has removed it', async () => {
  const { factmend, encoders, cache } = await open();
  await encoders.open(NAME);
  const graph = readdirSync(cache, { recursive: true }).find((path) => String(path).endsWith('.onnx'));
  writeFileSync(join(cache, String(graph)), 'junk');
  expect((await factmend.check(REQUEST)).claims[0].reason).toContain(`models remove ${NAME}`);
  await removeModel(cache, NAME);
  expect(await factmend.check(REQUEST)).toMatchObject(CHECKED);
});

test('a progress callback that throws fails no check', async () => {
  const { factmend } = await open([], { onProgress: () => expect.unreachable() });
  expect(await factmend.check(REQUEST)).toMatchObject(CHECKED);
});
