import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request as httpRequest, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { serve } from '@hono/node-server';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { INFERENCE_PATH } from '../../../domain/remote-inference.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { WORKER_HEADER } from '../../../src/http/own-headers.ts';
import { createWorker } from '../../../src/worker/create-worker.ts';
import { readVariables } from '../../../src/worker/read-variables.ts';
import { scratchHome } from '../../support/chat.ts';
import { openChecker, verdictsOf } from '../../support/checker.ts';
import { API_KEYS, KEYS, postJson } from '../../support/keyed.ts';
import { sendJson, serveOnLoopback } from '../../support/loopback.ts';
import { bundleWorker } from '../../support/worker.ts';

const NODE_ONLY = /^(?:node:)?(?:fs|net|os|child_process|worker_threads|onnxruntime|libsql|tokenizers|undici|pg)\b/;
const SLOW_KEY = 'c3'.repeat(12);
const WITHDRAWN_KEY = 'd4'.repeat(12);
const apiKeys = [...API_KEYS, `slow:${SLOW_KEY}:1`];
const ANN = { 'x-api-key': KEYS.ann };

const [WRONG, RIGHT] = ['The Harbour Bridge opened in 1923.', 'The Harbour Bridge opened in 1932.'];
const SIMPLE = { text: WRONG, sources: [RIGHT] };
const MIXED = {
  question: 'What about the bridge? 🌉',
  text: `🌉 ${WRONG} It does not carry trains.\n\nOnly a traitor would doubt this glorious bridge.`,
  sources: [{ id: 'guide', text: `${RIGHT} It carries trains.` }],
  offsets: 'codepoint',
  metadata: { row: 7 },
};

/** What the Worker sent to the node, and what stands between them. */
let seen: string[];
let between: (request: Request, outgoing: any) => Response | Promise<Response>;
beforeEach(() => {
  seen = [];
  between = (request) => app.fetch(request);
});
const node = serve({
  hostname: '127.0.0.1',
  port: 0,
  overrideGlobalObjects: false,
  fetch(request, { outgoing }) {
    seen.push(`${request.method} ${new URL(request.url).pathname}`);
    return between(request, outgoing);
  },
}) as Server;
await once(node, 'listening');
const nodeUrl = `http://127.0.0.1:${(node.address() as AddressInfo).port}`;
function hangUp(_: Request, outgoing: any) {
  outgoing.destroy();
  return new Response();
}

// Not the default strictness, so that a Worker that went by its own defaults would show.
const factmend = openChecker({
  home: scratchHome(),
  resultCache: true,
  strictness: 0.8,
  evidence: undefined,
  answerer: 'none',
  // A call to the wiki would be among those seen.
  wikipediaUrl: `${nodeUrl}/api.php`,
});
const app = createApp(factmend, { apiKeys });

const { script, inputs, start } = await bundleWorker(scratchHome());
const worker = await start({ FACTMEND_NODE_URL: nodeUrl, FACTMEND_API_KEYS: [...apiKeys, WITHDRAWN_KEY].join() });
afterAll(async () => {
  await worker.stop();
  node.close().closeAllConnections();
});

const post = (path: string, body: unknown, headers: Record<string, string> = ANN) =>
  fetch(worker.url + path, postJson(body, headers));
const ask = async (...call: Parameters<typeof post>): Promise<any> => (await post(...call)).json();
const eventsOf = (text: string) => [...text.matchAll(/^data: (.+)$/gm)].map(([, data]) => JSON.parse(data));
const ranAtEdge = () => seen.length > 1 && seen.every((call) => call.endsWith(INFERENCE_PATH));
const lines = (...values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const streamOf = (body: any): RequestInit => ({
  method: 'POST',
  headers: { ...ANN, 'content-type': 'application/x-ndjson' },
  body,
  duplex: 'half',
});

test('the bundle is within 3 MB gzipped, and needs no file, process or native module', () => {
  // Wrangler would put in a stand-in for such a module, which fails only when it is called.
  const own = Object.entries(inputs).filter(([file]) => /^(?:src|agents|tools|domain|node_modules)\//.test(file));
  const imported = own.flatMap(([, { imports }]) => imports.map(({ path, original = path }) => original));
  expect(imported).toContain('hono');
  expect(imported.filter((name) => NODE_ONLY.test(name))).toEqual([]);
  expect(gzipSync(script, { level: 1 }).length).toBeLessThan(3e6);
});

describe('with sources, the agents run in the Worker', () => {
  test.each(['check', 'repair'])("%s gives the node's report, in few subrequests", async (task) => {
    const report = await ask(`/v1/${task}`, MIXED);
    expect(report).toEqual(await (await app.request(`/v1/${task}`, postJson(MIXED, ANN))).json());
    expect(verdictsOf(report).slice(0, 2)).toEqual(['refuted', 'refuted']);
    expect(report.manipulation).not.toEqual([]);
    if (task === 'repair') expect(report.repair.text).toContain(`${RIGHT} It carries trains.`);
    expect(ranAtEdge()).toBe(true);
    expect(seen.length).toBeLessThan(25);
  });

  test("events are the node's", async () => {
    const headers = { ...ANN, accept: 'text/event-stream' };
    const events = eventsOf(await (await post('/v1/repair', MIXED, headers)).text());
    expect(events).toEqual(eventsOf(await (await app.request('/v1/repair', postJson(MIXED, headers))).text()));
    expect(events.at(-1).type).toBe('report');
    expect(ranAtEdge()).toBe(true);
  });

  test('a stream releases a mended sentence while the rest is still being sent', async () => {
    const [first, rest] = [lines({ sources: MIXED.sources }, `🌉 ${WRONG} It carries`), lines(' trains.')];
    const { readable, writable } = new TextEncoderStream();
    const writer = writable.getWriter();
    void writer.write(first);
    let received = '';
    let isOpen = true;
    for await (const chunk of (await fetch(`${worker.url}/v1/stream`, streamOf(readable))).body as any) {
      received += Buffer.from(chunk);
      if (!isOpen || !received.includes('event: text')) continue;
      isOpen = false;
      await writer.write(rest).then(() => writer.close());
    }
    const events = eventsOf(received);
    expect(events.map(({ text = '' }) => text).join('')).toBe(`🌉 ${RIGHT} It carries trains.`);
    expect(events).toEqual(eventsOf(await (await app.request('/v1/stream', streamOf(first + rest))).text()));
    expect(ranAtEdge()).toBe(true);
  });

  test('a client that leaves ends the work on the node', async () => {
    const { body, ...options } = postJson(SIMPLE, ANN);
    const client = httpRequest(`${worker.url}/v1/check`, { ...options, agent: false }).on('error', () => {});
    const outgoing = await new Promise<any>((resolve) => {
      between = (request, outgoing) =>
        request.method === 'GET' ? app.fetch(request) : new Promise(() => resolve(outgoing));
      client.end(body);
    });
    // workerd notices a reset, but not a connection that is only half closed.
    client.socket?.resetAndDestroy();
    await once(outgoing, 'close');
    expect(outgoing.writableFinished).toBe(false);
  });

  test("Azure's route is served too", async () => {
    const [path, body] = ['/contentsafety/text:detectGroundedness', { text: WRONG, groundingSources: [RIGHT] }];
    const result = await ask(`${path}?api-version=1`, body, { 'ocp-apim-subscription-key': KEYS.ann });
    expect(result.ungroundedDetected).toBe(true);
    expect(ranAtEdge()).toBe(true);
  });
});

describe('the rest is passed to the node', () => {
  test("a request without sources meets its tenant's corpus, and no other's", async () => {
    const file = join(scratchHome(), 'bridge.md');
    writeFileSync(file, `# Harbour Bridge\n\n${RIGHT}`);
    await factmend.forTenant('ann').corpus.add([file]);
    const request = { text: WRONG, evidence: ['corpus'] };
    expect((await ask('/v1/check', { text: WRONG })).verdict).toBe('refuted');
    expect((await ask('/v1/check', request, { authorization: `Bearer ${KEYS.bob}` })).verdict).toBe('unchecked');
    const streamed = await fetch(`${worker.url}/v1/stream`, streamOf(lines({}, WRONG)));
    expect(eventsOf(await streamed.text()).at(-1).report.verdict).toBe('refuted');
    expect(seen).toEqual(['POST /v1/check', 'POST /v1/check', 'POST /v1/stream']);
  });

  test('so are a large request, one with a deadline, a bad one and the other routes', async () => {
    expect((await ask('/v1/check', { ...SIMPLE, metadata: 'x'.repeat(200_000) })).verdict).toBe('refuted');
    expect((await ask('/v1/check', SIMPLE, { ...ANN, 'x-factmend-timeout': '60' })).verdict).toBe('refuted');
    expect((await ask('/v1/check', { text: WRONG, source: [RIGHT] })).error.message).toContain('unknown field');
    expect((await fetch(`${worker.url}/health`)).status).toBe(200);
    const likeHost = `//127.0.0.1:${(await serveOnLoopback((response) => response.end())).port}/`;
    expect((await fetch(worker.url + likeHost, { headers: ANN })).status).toBe(404);
    expect(seen).toEqual([...Array(3).fill('POST /v1/check'), 'GET /health', `GET ${likeHost}`]);
  });

  test('and everything, when the node has an LLM', async () => {
    const llm = await serveOnLoopback((response) => sendJson(response, {}));
    const settings = { ...factmend.settings, llmModel: 'any', llmUrl: llm.url };
    const withLlm = createApp(
      { ...factmend, forTenant: (name) => ({ ...factmend.forTenant(name), settings }) },
      { apiKeys },
    );
    between = (request) => withLlm.fetch(request);
    expect((await ask('/v1/check', SIMPLE)).verdict).toBe('refuted');
    expect(seen).toEqual([`GET ${INFERENCE_PATH}`, 'POST /v1/check']);
  });
});

describe('keys', () => {
  test("a stranger, or another site's page, never reaches the node", async () => {
    expect((await post('/v1/check', SIMPLE, {})).status).toBe(401);
    expect((await post('/v1/screen', SIMPLE, { 'x-api-key': 'e5'.repeat(12) })).status).toBe(401);
    expect((await post('/v1/check', SIMPLE, { ...ANN, origin: 'https://other.example' })).status).toBe(403);
    expect(seen).toEqual([]);
    expect((await fetch(`${worker.url}/page/setup`, { headers: { ...ANN, origin: worker.url } })).status).toBe(200);
  });

  test("the node's word on a key stands, and a request counts once however many batches it takes", async () => {
    expect((await post('/v1/check', SIMPLE, { 'x-api-key': WITHDRAWN_KEY })).status).toBe(401);
    const slow = { 'x-api-key': SLOW_KEY };
    expect((await ask('/v1/repair', SIMPLE, slow)).repair.text).toBe(RIGHT);
    // As another instance of the Worker would ask, which has counted nothing yet.
    const other = createWorker({ FACTMEND_NODE_URL: nodeUrl, FACTMEND_API_KEYS: SLOW_KEY });
    const sized = postJson(SIMPLE, { ...slow, 'content-length': String(JSON.stringify(SIMPLE).length) });
    const refused = await other.fetch(new Request('http://localhost/v1/check', sized));
    expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
  });

  test.each([
    [{ FACTMEND_NODE_URL: nodeUrl }, 'FACTMEND_API_KEYS: a Worker is public'],
    [{ FACTMEND_NODE_URL: nodeUrl, FACTMEND_API_KEYS: ' ' }, 'FACTMEND_API_KEYS: a Worker is public'],
    [{ FACTMEND_NODE_URL: nodeUrl, FACTMEND_API_KEYS: 'tiny-secret' }, '16 or more'],
    [{ FACTMEND_API_KEYS: KEYS.ann }, 'FACTMEND_NODE_URL'],
    [{ FACTMEND_API_KEYS: KEYS.ann, FACTMEND_NODE_URL: nodeUrl.replace('//', '//me:tiny-secret@') }, 'no password'],
  ])('a Worker that is not set up serves nothing: %#', async (variables, message) => {
    const response = await createWorker(variables).fetch(new Request('http://localhost/health'));
    const text = await response.text();
    expect([response.status, text]).toEqual([500, expect.stringContaining(message)]);
    expect(text).not.toContain('tiny-secret');
  });

  test('keys travel only over TLS', () => {
    const withNode = (FACTMEND_NODE_URL: string) => readVariables({ FACTMEND_NODE_URL, FACTMEND_API_KEYS: KEYS.ann });
    expect(() => withNode('http://node.example')).toThrow('https');
    expect(withNode('https://node.example/factmend/').nodeUrl).toBe('https://node.example/factmend');
  });
});

describe('a node that cannot serve leaves every claim unchecked', () => {
  const keyless = createApp(factmend);
  const asOther = (request: Request) =>
    app.request(request.url, { headers: { ...Object.fromEntries(request.headers), [WORKER_HEADER]: '0.0.1' } });

  test.each([
    ['is down', hangUp, 'could not be reached'],
    ['is of another version', asOther, 'another version'],
    ['has no keys', (request) => keyless.fetch(request), 'no API keys'],
    ['is some other server', () => Response.json({ status: 'ok' }), 'no reply of factmend'],
    ['redirects', () => Response.redirect(`${nodeUrl}/moved`, 307), 'HTTP 307'],
  ])('when it %s', async (_, script, cause) => {
    between = script;
    const report = await ask('/v1/repair', MIXED);
    expect(report).toMatchObject({ verdict: 'unchecked', score: null, manipulation: null });
    expect(report.repair).toMatchObject({ text: MIXED.text, verdict: 'unchecked' });
    for (const { reason } of report.claims) expect(reason).toContain(cause);
    expect(seen).toHaveLength(1);
  });

  test('and what would be passed to it is refused', async () => {
    for (between of [hangUp, (request) => keyless.fetch(request)]) {
      const response = await post('/v1/check', { text: WRONG });
      expect([response.status, await response.text()]).toEqual([503, expect.not.stringContaining(nodeUrl)]);
    }
  });

  test('wherever in a repair it goes down, a report comes, and is not clean', async () => {
    const request = { text: 'The bridge does not carry trains.', sources: ['The bridge carries trains.'] };
    const whole = await ask('/v1/repair', request);
    const calls = seen.length;
    for (let answered = 1; answered < calls; answered++) {
      seen = [];
      between = (request, outgoing) => (seen.length > answered ? hangUp(request, outgoing) : app.fetch(request));
      const { verdict, repair } = await ask('/v1/repair', request);
      expect(verdict).toMatch(/^(refuted|unchecked)$/);
      expect([request.text, whole.repair.text]).toContain(repair.text);
      if (repair.text === request.text) expect(repair.verdict).toMatch(/^(refuted|unchecked)$/);
      expect(seen).toHaveLength(answered + 1);
    }
  });

  test('but a busy one is waited for', async () => {
    const busy = { error: { code: 'model-unavailable', message: 'Busy.' } };
    between = (request) =>
      seen.length === 2 ? Response.json(busy, { status: 503, headers: { 'retry-after': '1' } }) : app.fetch(request);
    expect((await ask('/v1/check', SIMPLE)).verdict).toBe('refuted');
  });
});
