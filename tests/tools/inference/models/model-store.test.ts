import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { listModels, removeModel } from '../../../../tools/inference/models/model-entries.ts';
import { prepareModel } from '../../../../tools/inference/models/model-store.ts';
import { NAME, startHub, WEIGHTS } from '../../../support/hub.ts';
import { openTestEncoders } from '../../../support/open-encoders.ts';
import { temporaryFolder, writeTinyModel } from '../../../support/tiny-model.ts';
import { TINY_PAIR } from '../pairs.ts';

const entryOf = (cache: string) => join(cache, 'models', 'acme--tiny');
const pull = (endpoint: string, cache: string) =>
  spawn(process.execPath, ['dist/cli.js', 'models', 'pull', NAME], {
    env: { ...process.env, HF_ENDPOINT: endpoint, FACTMEND_CACHE: cache, NO_PROXY: '127.0.0.1' },
  });

test('downloads with progress and the token, and then needs no network', async () => {
  const { hub, requests, folder } = await startHub();
  const cache = temporaryFolder();
  const first = openTestEncoders({ cache, hub });
  const expected = await (await first.open(NAME)).encode(TINY_PAIR);
  const { size } = statSync(join(folder, WEIGHTS));
  expect(first.progress).toContainEqual({ stage: 'download', model: NAME, file: WEIGHTS, done: size, total: size });
  expect(requests.map(({ authorization }) => authorization)).toEqual(Array(3).fill('Bearer secret'));

  expect(await (await openTestEncoders({ cache }).open(NAME)).encode(TINY_PAIR)).toEqual(expected);
  expect(await listModels(cache)).toMatchObject([{ name: NAME, ready: true }]);
  expect([await removeModel(cache, NAME), await removeModel(cache, NAME)]).toEqual([true, false]);
  expect(await listModels(cache)).toEqual([]);
});

test('goes on where a cut download stopped', async () => {
  const { hub, requests, folder } = await startHub(['cut', 'error']);
  const cache = temporaryFolder();
  await openTestEncoders({ cache, hub }).open(NAME);
  expect(requests.at(-1)).toMatchObject({ file: WEIGHTS, range: 'bytes=20000-' });
  expect(readFileSync(join(entryOf(cache), WEIGHTS)).equals(readFileSync(join(folder, WEIGHTS)))).toBe(true);
});

test('starts over when the file changed in between', async () => {
  const { hub, state, folder } = await startHub(['cut', 'error', 'error']);
  const cache = temporaryFolder();
  await expect(openTestEncoders({ cache, hub }).open(NAME)).rejects.toThrow(/HTTP 503.*HF_ENDPOINT/);
  expect(await listModels(cache)).toMatchObject([{ ready: false }]);
  writeTinyModel('deberta-v3', folder, 2);
  state.tag = '"two"';
  await openTestEncoders({ cache, hub }).open(NAME);
  expect(readFileSync(join(entryOf(cache), WEIGHTS)).equals(readFileSync(join(folder, WEIGHTS)))).toBe(true);
});

test('two processes at once download and build it once', async () => {
  const { hub, requests } = await startHub();
  const cache = temporaryFolder();
  const exits = await Promise.all([0, 1].map(() => once(pull(hub.endpoint, cache), 'exit')));
  expect(exits.map(([code]) => code)).toEqual([0, 0]);
  expect(requests.filter(({ file }) => file === WEIGHTS)).toHaveLength(1);
});

test('takes over from a process that was killed in mid-download', async () => {
  const { hub, requests } = await startHub(['stall']);
  const cache = temporaryFolder();
  const child = pull(hub.endpoint, cache);
  await vi.waitFor(() => expect(statSync(join(entryOf(cache), `${WEIGHTS}.part`)).size).toBe(20_000), 60_000);
  child.kill('SIGKILL');

  const encoders = openTestEncoders({ cache, hub });
  const opening = encoders.open(NAME);
  await vi.waitFor(() => expect(encoders.progress[0]).toEqual({ stage: 'wait', model: NAME }), 60_000);
  // As if the time had passed after which a lock is stale.
  utimesSync(`${entryOf(cache)}.lock`, 0, 0);
  expect((await (await opening).encode(TINY_PAIR)).contradiction).toBeCloseTo(0.53, 1);
  expect(requests.at(-1)?.range).toBe('bytes=20000-');
});

test('a graph that another version wrote is not taken for this one', async () => {
  const [folder, build] = [writeTinyModel('bert'), vi.fn(async () => 0)];
  const options: any = { cache: temporaryFolder(), precision: 'int8', onProgress() {}, accept() {}, build };
  for (const times of [1, 2]) {
    await expect(prepareModel(folder, options)).rejects.toThrow('two versions');
    expect(build).toHaveBeenCalledTimes(times);
  }
});

test('a name that the hub does not know says so, and leaves nothing behind', async () => {
  const { hub } = await startHub();
  const cache = temporaryFolder();
  await expect(openTestEncoders({ cache, hub }).open('acme/other')).rejects.toThrow(/acme\/other.*404.*check the name/);
  expect(await listModels(cache)).toEqual([]);
});

test.each(['config.json', 'tokenizer.json'])('a sign-in page sent as %s is refused and not kept', async (file) => {
  const { hub, folder } = await startHub();
  const cache = temporaryFolder();
  writeFileSync(join(folder, file), '<!doctype html><title>Sign in</title>');
  await expect(openTestEncoders({ cache, hub }).open(NAME)).rejects.toThrow(`${file} is not JSON; if the network`);
  writeTinyModel('deberta-v3', folder);
  await (await openTestEncoders({ cache, hub }).open(NAME)).load();
});
