import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createApp } from '../../../src/http/create-app.ts';
import { openChecker } from '../../support/checker.ts';
import { RIGHT, WRONG } from '../cli/run-cli.ts';

const factmend = openChecker();
const app = createApp(factmend);
const request = { text: `${WRONG}\n\n${RIGHT}`, sources: [RIGHT] };
const post = (body: unknown, accept = 'text/event-stream') => ({
  method: 'POST',
  headers: { 'content-type': 'application/json', accept },
  body: JSON.stringify(body),
});

async function eventsOf(response: Response) {
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  return Array.from((await response.text()).matchAll(/^event: (.+)\ndata: (.+)\n\n/gm), ([, name, data]) => {
    expect(JSON.parse(data).type).toBe(name);
    return JSON.parse(data);
  });
}

test.each(['check', 'repair'] as const)("%s streams the library's events", async (task) => {
  const expected = [];
  for await (const event of factmend.events(task, request)) expected.push(event);
  expect(await eventsOf(await app.request(`/v1/${task}`, post(request)))).toEqual(expected);
  expect(expected.some(({ type }) => type === 'edit')).toBe(task === 'repair');
});

test.each(['*/*', 'application/json, text/event-stream;q=0.5'])('Accept: %s gets JSON', async (accept) => {
  expect(await (await app.request('/v1/check', post(request, accept))).json()).toMatchObject({ verdict: 'refuted' });
});

test('a bad request has its status, and no stream', async () => {
  const response = await app.request('/v1/check', post({ text: WRONG, source: [] }));
  expect([response.status, await response.json()]).toMatchObject([400, { error: { code: 'invalid-input' } }]);
});

test("a failure is the last event, and holds no user's text", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  async function* events() {
    yield { type: 'progress', done: 1, total: 2 } as const;
    throw new TypeError(WRONG);
  }
  const sent = await eventsOf(await createApp({ ...factmend, events }).request('/v1/check', post(request)));
  expect(sent).toMatchObject([{ type: 'progress' }, { type: 'error', error: { code: 'internal' } }]);
  expect(JSON.stringify([sent, log.mock.calls])).not.toContain(WRONG);
});

test('an event arrives before the work ends, and a client that leaves stops it', async () => {
  let signal: AbortSignal | undefined;
  async function* events(_task, _request, options) {
    signal = options.signal;
    yield { type: 'progress', done: 1, total: 2 } as const;
    await once(options.signal, 'abort');
  }
  const server = serve({ fetch: createApp({ ...factmend, events }).fetch, hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const response = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/check`, post(request));
  const reader = response.body?.getReader();
  expect(Buffer.from((await reader?.read())?.value).toString()).toContain('event: progress');
  await reader?.cancel();
  await vi.waitFor(() => expect(signal?.aborted).toBe(true), 10_000);
});
