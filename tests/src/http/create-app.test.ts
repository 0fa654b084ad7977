import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { reportSchema } from '../../../domain/report.ts';
import { createFactmend } from '../../../src/create-factmend.ts';
import type { Factmend } from '../../../src/factmend.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { RIGHT, WRONG } from '../cli/run-cli.ts';

const factmend = createFactmend({ evidence: [], resultCache: false, threads: 1 });
afterAll(() => factmend.close());
const app = createApp(factmend, { allowedHosts: ['Facts.example'], maxBodyBytes: 300_000 });

const request = { text: WRONG, sources: [RIGHT], metadata: { trace: 7 } };
const post = (body: unknown, headers: Record<string, string> = {}) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
  body: typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body),
});

test.each(['check', 'repair'] as const)("%s gives the library's report", async (task) => {
  const response = await app.request(`/v1/${task}`, post(request));
  const report = reportSchema.parse(await response.json());
  expect(report).toEqual(await factmend[task](request));
  expect(report).toMatchObject({ verdict: 'refuted', metadata: { trace: 7 } });
});

test("the index's example works", async () => {
  const { example }: any = await (await app.request('/')).json();
  const response = await app.request(example.post, post(example.body));
  expect(await response.json()).toMatchObject({ verdict: 'refuted', repair: { verdict: 'supported' } });
});

test.each<[string, RequestInit, number, string]>([
  ['/v1/check', post('{"text": '), 400, 'not UTF-8 JSON'],
  ['/v1/check', post(''), 400, 'not UTF-8 JSON'],
  ['/v1/check', post(Buffer.from('{"text": "café"}', 'latin1')), 400, 'not UTF-8 JSON'],
  ['/v1/check', post(null), 400, 'expected an object'],
  ['/v1/check', post({ text: WRONG, source: [] }), 400, 'unknown field "source"'],
  ['/v1/check', post({ text: WRONG, sources: 'One.' }), 400, 'put even a single one in [ ]'],
  ['/v1/check', post({ text: WRONG, sources: [{ text: 'One.', id: 7 }] }), 400, 'sources.0: id: '],
  ['/v1/chat/completions', post({}), 404, 'Start the server with --upstream'],
  ['/v1/repair', post({ text: WRONG, sources: null }), 400, 'leave the field out'],
  ['/v1/check', post(request, { origin: 'https://other.example' }), 403, 'another origin'],
  ['/v1/check', post(request, { origin: 'http://localhost:3000' }), 403, 'another origin'],
  ['/v1/check', post(request, { origin: 'null' }), 403, 'another origin'],
  ['http://other.example/v1/check', post(request, { origin: 'http://other.example' }), 403, '--allow-host'],
  ['/v2/check', post(request), 404, 'GET / lists'],
  ['/v1/check', {}, 405, 'takes POST'],
  ['/health', post(request), 405, 'takes GET'],
  ['/v1/check', post({ text: 'a'.repeat(200_001) }), 413, 'in parts'],
  ['/v1/check', post({ text: 'a'.repeat(300_001) }), 413, 'over 300000 bytes'],
  ['/v1/check', post(request, { 'content-type': 'text/plain' }), 415, 'application/json'],
])('refusal %#: %s', async (path, init, status, cause) => {
  const response = await app.request(path, init);
  expect(await response.json()).toEqual({
    error: { code: expect.any(String), message: expect.stringContaining(cause) },
  });
  expect(response.status).toBe(status);
});

test.each(['localhost:8787', '127.0.0.1', '[::1]:1', 'facts.example'])('answers to %s and its pages', async (host) => {
  const response = await app.request(`http://${host}/health`, { headers: { origin: `http://${host}` } });
  expect(await response.json()).toMatchObject({ status: 'ok' });
});

test('describes itself in OpenAPI', async () => {
  const { paths, components }: any = await (await app.request('/openapi.json')).json();
  expect(Object.keys(paths).filter((path) => !/corpus|fact-checks|graph/.test(path))).toEqual([
    '/v1/check',
    '/v1/repair',
    '/v1/match',
    '/v1/screen',
    '/v1/extract',
    '/v1/stream',
    '/contentsafety/text:detectGroundedness',
    '/health',
    '/ready',
    '/live',
  ]);
  expect(components.schemas.Request).toMatchObject({
    required: ['text'],
    additionalProperties: false,
    properties: { sources: { type: 'array', description: expect.any(String) } },
  });
});

test("an unexpected failure is a 500 that logs no user's text", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const broken = createApp({ ...factmend, check: ({ text }) => Promise.reject(new TypeError(text)) });
  expect((await broken.request('/v1/check', post(request))).status).toBe(500);
  expect(String(log.mock.calls)).toContain('TypeError');
  expect(String(log.mock.calls)).not.toContain(WRONG);
});

test('a client that leaves aborts the work', async () => {
  const client = new AbortController();
  let signal: AbortSignal | undefined;
  const check: Factmend['check'] = (_, options) => {
    signal = options?.signal;
    client.abort();
    return new Promise(() => {});
  };
  const server = serve({ fetch: createApp({ ...factmend, check }).fetch, hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/check`;
  await expect(fetch(url, { ...post(request), signal: client.signal })).rejects.toThrow();
  await vi.waitFor(() => expect(signal?.aborted).toBe(true), 10_000);
});
