import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { API_KEYS, KEYS } from '../../support/keyed.ts';
import { temporaryFolder, writeTinyModel } from '../../support/tiny-model.ts';
import { createProject, RIGHT, WRONG } from './run-cli.ts';

test('serves on loopback until it is told to stop', async () => {
  const { start, run } = createProject();
  const { child, ended } = start(['serve', '--port', '0']);
  const url = new URL(/http:\S+/.exec(String((await once(child.stdout, 'data'))[0]))?.[0] ?? '');
  expect(url.hostname).toBe('127.0.0.1');
  expect((await fetch(new URL('/health', url))).status).toBe(200);

  const response = await fetch(new URL('/v1/repair', url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ text: WRONG, sources: [RIGHT] }),
  });
  expect(await response.json()).toMatchObject({ repair: { text: RIGHT } });

  const [rebound] = await once(get(url, { headers: { host: 'other.example' } }), 'response');
  expect(rebound.resume().statusCode).toBe(403);

  const second = await run(['serve', '--port', url.port]);
  expect(second).toMatchObject({ code: 2, stderr: expect.stringMatching(/already in use.*--port/) });

  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/"level":"(warn|error)|Sydney/) });
});

test('does not open another address without keys, and takes them from one variable', async () => {
  const { env, run, start } = createProject();
  const refused = await run(['serve', '--port', '0', '--host', '0.0.0.0']);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('FACTMEND_API_KEYS') });

  Object.assign(env, { FACTMEND_API_KEYS: API_KEYS.join(', '), FACTMEND_CACHE: temporaryFolder() });
  const { child, ended } = start(['serve', '--port', '0', '--model', writeTinyModel('bert')]);
  const url = /http:\S+/.exec(String((await once(child.stdout, 'data'))[0]))?.[0];
  const ask = async (key: string) => (await fetch(`${url}/page/setup`, { headers: { 'x-api-key': key } })).status;
  expect([await ask(KEYS.bob), await ask(`${KEYS.bob}0`)]).toEqual([200, 401]);
  child.kill('SIGTERM');
  const { stdout, stderr } = await ended;
  expect(stdout + stderr).not.toMatch(/a1a1|b2b2/);
});

test('does not start without its model', async () => {
  const { code, stdout, stderr } = await createProject().run(['serve', '--port', '0', '--model', './nowhere']);
  expect({ code, stdout }).toEqual({ code: 3, stdout: '' });
  expect(stderr).toContain('nowhere');
});
