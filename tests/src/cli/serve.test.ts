import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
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
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test('does not start without its model', async () => {
  const { code, stdout, stderr } = await createProject().run(['serve', '--port', '0', '--model', './nowhere']);
  expect({ code, stdout }).toEqual({ code: 3, stdout: '' });
  expect(stderr).toContain('nowhere');
});
