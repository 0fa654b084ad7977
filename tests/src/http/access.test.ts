import { inspect } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Hono } from 'hono';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { TASK_NAMES, TASKS } from '../../../domain/tasks.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { createTokenBucket } from '../../../src/http/token-bucket.ts';
import { createRandom } from '../../../tools/learning/random.ts';
import { listen, serveOpenAi } from '../../support/chat.ts';
import { createLibrary } from '../../support/documents.ts';
import { API_KEYS, KEYS, openTinyChecker, postJson } from '../../support/keyed.ts';
import { serveOnLoopback } from '../../support/loopback.ts';

const factmend = openTinyChecker();
const app = createApp(factmend, { apiKeys: API_KEYS, proxy: { upstream: 'http://127.0.0.1:1/v1' } });
const REQUEST = { text: 'The cat sat on a mat.', sources: ['The cat sat.'], language: 'en' };
const ANN = { 'x-api-key': KEYS.ann };

async function connect(headers: Record<string, string>) {
  const client = new Client({ name: 'test', version: '1' });
  const options = { requestInit: { headers }, fetch: async (url: any, init: any) => app.request(url, init) };
  await client.connect(new StreamableHTTPClientTransport(new URL('http://localhost/mcp'), options));
  onTestFinished(() => client.close());
  return client;
}

describe('keys', () => {
  test('only the probes and the descriptions are open', async () => {
    const open = new Set<string>();
    for (const { method, path } of app.routes) {
      const { status } = await app.request(path, { method: method === 'ALL' ? 'POST' : method });
      if (status !== 401) open.add(path);
    }
    expect([...open].sort()).toEqual(['/', '/health', '/live', '/openapi.json', '/ready']);
  });

  test.each([
    [{ authorization: `Bearer ${KEYS.ann}` }, 200],
    [{ authorization: `bearer ${KEYS.bob}` }, 200],
    [{ ...ANN, authorization: 'Bearer sk-upstream' }, 200],
    [{ 'Ocp-Apim-Subscription-Key': KEYS.ann }, 200],
    [{ authorization: KEYS.ann }, 401],
    [{ 'x-api-key': KEYS.ann.slice(0, -1) }, 401],
    [{ 'x-api-key': `${KEYS.ann}1` }, 401],
    [{ 'x-api-key': 'ann' }, 401],
    [{ 'x-api-key': '' }, 401],
  ])('%j gives %i', async (headers, status) => {
    const response = await app.request(`/v1/check?api-key=${KEYS.ann}`, postJson(REQUEST, headers));
    expect(response.status).toBe(status);
    expect(response.headers.has('www-authenticate')).toBe(status === 401);
    expect(await response.text()).not.toContain(KEYS.ann.slice(0, 8));
  });

  test("open the stream, MCP and Azure's route", async () => {
    const headers = { ...ANN, 'content-type': 'application/x-ndjson' };
    const stream = await app.request('/v1/stream', postJson(REQUEST, headers));
    expect(await stream.text()).toContain('event: report');
    expect(await (await connect(ANN)).callTool({ name: 'check', arguments: REQUEST })).not.toHaveProperty('isError');
    await expect(connect({})).rejects.toThrow();
    const body = { text: REQUEST.text, groundingSources: REQUEST.sources };
    const azure = postJson(body, { 'Ocp-Apim-Subscription-Key': KEYS.ann });
    expect((await app.request('/contentsafety/text:detectGroundedness', azure)).status).toBe(200);
  });

  test('guard an app that is mounted under a path', async () => {
    const outer = new Hono().route('/facts', app);
    const paths = ['/facts', '/facts/health', '/facts/page/setup'];
    const statuses = await Promise.all(paths.map(async (path) => (await outer.request(path)).status));
    expect(statuses).toEqual([200, 200, 401]);
  });

  test.each([
    ['hunter2', '16 or more'],
    [`ann:${KEYS.ann} hunter2`, '16 or more'],
    [`hunter2 x:${KEYS.ann}`, 'NAME:KEY'],
    [`ann:${KEYS.ann}:hunter2`, 'requests a minute'],
    [`ann:${KEYS.ann}:1:hunter2`, 'NAME:KEY'],
    [`ann:${KEYS.bob}`, 'twice'],
  ])('%s is refused, and not repeated', async (entry, cause) => {
    const error = await (async () => createApp(factmend, { apiKeys: [KEYS.bob, entry] }))().catch((error) => error);
    expect(error.message).toContain(cause);
    expect(inspect(error)).not.toMatch(/hunter2|a1a1|b2b2/);
  });

  test('are in the OpenAPI document', async () => {
    const { paths, components }: any = await (await app.request('/openapi.json')).json();
    expect(paths['/v1/check'].post.security.flatMap(Object.keys)).toEqual(Object.keys(components.securitySchemes));
    expect(paths['/v1/check'].post.responses).toHaveProperty('401');
    expect(paths['/health'].get).not.toHaveProperty('security');
  });
});

describe('rate limits', () => {
  test("a key past its limit waits, and another's is untouched", async () => {
    const limited = createApp(factmend, { apiKeys: [`ann:${KEYS.ann}:1`, KEYS.bob], rateLimit: 2 });
    const ask = (key: string, path = '/page/setup') => limited.request(path, { headers: { 'x-api-key': key } });
    const responses = [];
    for (const key of [KEYS.ann, KEYS.ann, KEYS.bob, KEYS.bob, KEYS.bob]) responses.push(await ask(key));
    expect(responses.map(({ status }) => status)).toEqual([200, 429, 200, 200, 429]);
    expect(Number(responses[1]?.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await ask(KEYS.ann, '/health')).status).toBe(200);
  });

  test('a bucket never gives more than its rate, and the wait that it names is enough', () => {
    const random = createRandom(1);
    for (const perMinute of [1, 7, 60]) {
      let [time, given] = [0, 0];
      const take = createTokenBucket(perMinute, () => time);
      for (let step = 0; step < 300; step++) {
        time += (random() * 20_000) / perMinute;
        const seconds = take();
        time += seconds * 1000 + 0.001;
        if (seconds) expect(take()).toBe(0);
        expect(++given).toBeLessThanOrEqual(perMinute * (1 + time / 60_000));
      }
    }
  });
});

test.each<[string, string | undefined, boolean, number]>([
  ['other.example', undefined, true, 403],
  ['10.1.2.3:8787', undefined, true, 200],
  ['factmend:8787', undefined, true, 200],
  ['factmend.tools.svc.cluster.local', undefined, true, 200],
  ['factmend:8787', undefined, false, 403],
  ['a.team.example', 'https://a.team.example', true, 200],
  ['a.team.example', 'https://b.team.example', true, 403],
  ['otherteam.example', undefined, true, 403],
  ['127.0.0.1:8787', 'https://facts.example', true, 200],
  ['127.0.0.1:8787', 'https://facts.example:8443', true, 403],
  ['127.0.0.1:8787', 'http://localhost', true, 403],
  ['127.0.0.1:8787', '', true, 403],
])('Host %s, Origin %s, keyed %s: %i', async (host, origin, isKeyed, status) => {
  const allowedHosts = ['facts.example', '*.team.example', 'localhost'];
  const guarded = createApp(factmend, { allowedHosts, apiKeys: isKeyed ? API_KEYS : [] });
  const headers = { ...ANN, ...(origin !== undefined && { origin }) };
  expect((await guarded.request(`http://${host}/health`, { headers })).status).toBe(status);
});

describe('the proxy', () => {
  const messages = [{ role: 'user' as const, content: 'Hello' }];

  test.each<[string, object, string | undefined, string | undefined]>([
    ['beside the caller', { apiKey: 'sk-own', defaultHeaders: ANN }, undefined, 'Bearer sk-own'],
    ['as the only key', { apiKey: KEYS.ann }, undefined, undefined],
    ['for the key that it holds', { apiKey: KEYS.ann }, 'sk-held', 'Bearer sk-held'],
    [
      'wherever else it is',
      { apiKey: KEYS.bob, defaultHeaders: { ...ANN, 'api-key': KEYS.ann }, defaultQuery: { key: KEYS.ann } },
      undefined,
      undefined,
    ],
  ])('takes our key %s, and keeps it back', async (_, client, upstreamKey, passed) => {
    const { url, requests } = await serveOpenAi(() => ['Hello!']);
    const baseURL = `${await listen(createApp(factmend, { apiKeys: API_KEYS, proxy: { upstream: url, upstreamKey } }))}/v1`;
    await new OpenAI({ baseURL, maxRetries: 0, ...client }).chat.completions.create({ model: 'm', messages });
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([passed]);
    expect(JSON.stringify([requests[0]?.url, requests[0]?.headers])).not.toMatch(/a1a1|b2b2/);
  });

  test('goes to its own upstream, and stays on its routes there', async () => {
    const [own, other] = [await serveOpenAi(() => ['Hello!']), await serveOnLoopback((response) => response.end())];
    const proxy = createApp(factmend, { proxy: { upstream: own.url } });
    const headers = { 'x-forwarded-host': `127.0.0.1:${other.port}`, 'x-factmend-upstream': other.url };
    const chat = (more: object) =>
      proxy.request(`/v1/chat/completions?upstream=${other.url}`, postJson({ messages, ...more }, headers));
    expect((await chat({ upstream: other.url })).status).toBe(200);
    for (const field of ['upstream', 'model', 'evidence', 'llmUrl'])
      expect((await chat({ factmend: { [field]: other.url } })).status).toBe(400);
    for (const name of ['..%2Ffiles', 'a%5c%2E%2e%5cfiles', '%252e%252e%252ffiles'])
      expect((await proxy.request(`/v1/models/${name}`)).status).toBe(400);
    expect([own.requests.length, other.requests.length]).toEqual([1, 0]);
  });
});

describe('a request names nothing of its own', () => {
  const settings = ['model', 'head', 'dictionary', 'home', 'tenant', 'llmUrl', 'wikipediaUrl', 'upstream', 'files'];

  test.each([...TASK_NAMES, 'stream' as const])('%s takes no setting as a field', async (task) => {
    const headers = { ...ANN, ...(task === 'stream' && { 'content-type': 'application/x-ndjson' }) };
    const { example } = TASKS[task === 'stream' ? 'check' : task];
    for (const name of settings) {
      const response = await app.request(`/v1/${task}`, postJson({ ...example, [name]: 'x' }, headers));
      expect(await response.text()).toContain(`unknown field \\"${name}\\"`);
    }
  });

  test('a file or a private address is not read, over HTTP or MCP', async () => {
    const { path } = createLibrary({ 'terms.json': '{"classes": [{"name": "ship"}]}', 'cat.png': 'x' });
    const { url, requests } = await serveOnLoopback((response) => response.end());
    const client = await connect(ANN);
    for (const [task, fields, cause] of [
      ['screen', { images: [path('cat.png')] }, 'may name no file'],
      ['screen', { images: [`file://${path('cat.png')}`] }, 'may name no file'],
      ['screen', { images: [`${url}/cat.png`] }, 'public'],
      ['extract', { ontology: path('terms.json') }, 'the ontology itself'],
      ['extract', { ontology: `${url}/terms` }, 'the ontology itself'],
      ['check', { ...REQUEST, model: path('.') }, 'unknown field'],
    ] as const) {
      const request = { text: REQUEST.text, language: 'ja', ...fields };
      expect(await (await app.request(`/v1/${task}`, postJson(request, ANN))).text()).toContain(cause);
      expect(JSON.stringify(await client.callTool({ name: task, arguments: request }))).toContain(cause);
    }
    const upload = { method: 'POST', headers: { ...ANN, 'content-type': 'application/octet-stream' }, body: 'Mine.' };
    expect(await (await app.request(`/page/read?name=${path('terms.json')}`, upload)).json()).toEqual({
      text: 'Mine.',
    });
    const cited = { ...REQUEST, sources: [{ text: 'The cat sat.', url, id: path('terms.json') }] };
    expect((await app.request('/v1/check', postJson(cited, ANN))).status).toBe(200);
    expect(requests).toEqual([]);
  });
});
