import { expect, test } from 'vitest';
import { createApp } from '../../../src/http/create-app.ts';
import { openChecker } from '../../support/checker.ts';
import { serveOnLoopback } from '../../support/loopback.ts';
import { temporaryFolder } from '../../support/tiny-model.ts';

const factmend = openChecker({ home: temporaryFolder() });
/** With no evidence, it needs no model. */
const REQUEST = { text: 'Hello!', sources: [], metadata: 'Zürich 北京' };
const CALL = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'check', arguments: REQUEST } };

const SAVED = {
  'UTF-8 with a mark': (text: string) => Buffer.from(`\ufeff${text}\r\n`),
  'UTF-16 LE': (text: string) => Buffer.from(`\ufeff${text}\r\n`, 'utf16le'),
  'UTF-16 BE': (text: string) => Buffer.from(`\ufeff${text}\r\n`, 'utf16le').swap16(),
};

function post(path: string, body: string | Buffer, app = createApp(factmend)) {
  const type = path === '/v1/stream' ? 'application/x-ndjson' : 'application/json';
  const headers = { 'content-type': type, accept: 'application/json, text/event-stream' };
  return app.request(path, { method: 'POST', headers, body });
}

test.each(Object.entries(SAVED))('a body in %s is read on every route', async (_, save) => {
  const upstream = await serveOnLoopback((response) => response.end('{"choices": []}'));
  const app = createApp(factmend, { proxy: { upstream: upstream.url } });
  for (const [path, body] of Object.entries({ '/v1/check': REQUEST, '/v1/stream': REQUEST, '/mcp': CALL })) {
    expect(await (await post(path, save(JSON.stringify(body)), app)).text()).toContain('"metadata":"Zürich 北京"');
  }
  const chat = { model: 'a', messages: [{ role: 'user', content: 'Zürich?' }] };
  await post('/v1/chat/completions', save(JSON.stringify(chat)), app);
  expect(JSON.parse(upstream.requests[0].body)).toEqual(chat);
});

test.each(['/v1/check', '/v1/stream', '/mcp'])('%s refuses JSON that is too deep to hand back', async (path) => {
  const response = await post(path, `{"text": "", "sources": [], "metadata": ${'['.repeat(1e5)}${']'.repeat(1e5)}}`);
  expect([response.status, (await response.json()).error.message]).toEqual([413, expect.stringContaining('nested')]);
});

test('the patterns of the OpenAPI document carry no flags, and its events have a shape', async () => {
  const document = await (await createApp(factmend).request('/openapi.json')).text();
  expect(document).not.toMatch(/"pattern":"[^"]*\/[gimsuv]+"/);
  expect(document).toContain('ServerSentEvent');
});

test('with no fact-checks, match is a conflict and no failure of the server', async () => {
  const response = await post('/v1/match', '{"text": "Cats bark."}');
  expect([response.status, (await response.json()).error.code]).toEqual([409, 'no-evidence']);
});
