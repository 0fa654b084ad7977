import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { childrenOf } from '../../../evals/run/process-tree.ts';
import { createLanes } from '../../../src/server/lanes.ts';
import { limitWork } from '../../../src/server/limit-work.ts';
import { tenantHome } from '../../../src/tenant-home.ts';
import { withWriteLock } from '../../../tools/storage/write-lock.ts';
import { KEYS } from '../../support/keyed.ts';
import { temporaryFolder, writeTinyModel } from '../../support/tiny-model.ts';
import { CLI } from '../cli/run-cli.ts';

const SECRET = 'zebra';
const SHORT = { text: `The ${SECRET} sat on the mat in 1923.`, sources: [`The ${SECRET} sat on the mat in 1932.`] };
const LONG = { ...SHORT, metadata: 'x'.repeat(2e6) };
const HEADERS = { 'content-type': 'application/json', 'x-api-key': KEYS.ann };
const BUSY = { status: 503, retryAfter: '5', error: { code: 'busy' } };

const received: string[] = [];
const upstreamCalls: { isClosed: boolean }[] = [];
/** Takes spans as an OTLP receiver does, and as an upstream never answers. */
const peer = createServer(async (incoming, response) => {
  const body = await text(incoming);
  if (incoming.url === '/v1/traces') return received.push(body) && response.end();
  const call = { isClosed: false };
  upstreamCalls.push(call);
  response.on('close', () => Object.assign(call, { isClosed: true }));
});
const folders = { FACTMEND_HOME: temporaryFolder(), FACTMEND_CACHE: temporaryFolder() };
const model = writeTinyModel('bert');
let server: Awaited<ReturnType<typeof start>>;

async function start(flags: string, variables = {}) {
  const peerUrl = `http://127.0.0.1:${(peer.address() as any).port}`;
  const env = {
    ...process.env,
    ...folders,
    FACTMEND_API_KEYS: `ann:${KEYS.ann}`,
    OTEL_EXPORTER_OTLP_ENDPOINT: peerUrl,
  };
  const usual = `serve --port 0 --threads 1 --no-result-cache --answerer none --evidence corpus --upstream ${peerUrl}`;
  const args = [CLI, ...`${usual} ${flags}`.split(' '), '--model', model];
  const child = spawn(process.execPath, args, { env: { ...env, ...variables } });
  const started = { child, url: '', log: '', ended: once(child, 'close') };
  child.stderr.on('data', (said) => Object.assign(started, { log: started.log + said }));
  return Object.assign(started, { url: /http:\S+/.exec((await once(child.stdout, 'data'))[0])?.[0] });
}

const send = (path: string, body: object, headers = {}, signal?: AbortSignal) =>
  fetch(server.url + path, { method: 'POST', headers: { ...HEADERS, ...headers }, body: JSON.stringify(body), signal });

async function post(...args: Parameters<typeof send>) {
  const response = await send(...args);
  return {
    status: response.status,
    retryAfter: response.headers.get('retry-after'),
    ...((await response.json()) as any),
  };
}

/** A request whose body is still to come. */
function open(path: string, headers = {}, url = server.url) {
  const call = request(url + path, { method: 'POST', headers: { ...HEADERS, ...headers } }).on('error', () => {});
  call.flushHeaders();
  return Object.assign(call, { response: new Promise<any>((resolve) => call.on('response', resolve)) });
}

async function openStream(url = server.url) {
  const call = open('/v1/stream', { 'content-type': 'application/x-ndjson' }, url);
  call.write(`${JSON.stringify({ sources: SHORT.sources })}\n`);
  return { call, events: text(await call.response).catch(() => '') };
}

const shows = (line: string) =>
  vi.waitFor(async () => {
    expect(await (await fetch(`${server.url}/metrics`, { headers: HEADERS })).text()).toContain(`\nfactmend_${line}\n`);
  }, 60_000);

/** Stopping the inference process keeps requests at work for as long as a test needs. */
function signalModel(signal: NodeJS.Signals) {
  for (const pid of childrenOf(server.child.pid)) process.kill(pid, signal);
}

beforeAll(async () => {
  await once(peer.listen(0, '127.0.0.1'), 'listening');
  const limits = '--slots 1 --max-requests 4 --max-streams 2 --max-megabytes 3 --drain-seconds 600';
  server = await start(limits, { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', OTEL_SERVICE_NAME: 'ours' });
}, 120_000);
afterEach(() => void (server.child.exitCode === null && signalModel('SIGCONT')));
afterAll(() => {
  server.child.kill('SIGKILL');
  peer.close().closeAllConnections();
});

test('a full queue refuses on every route, and clients that leave free it', async () => {
  const alone = await post('/v1/check', SHORT);
  signalModel('SIGSTOP');
  const leaving = new AbortController();
  for (let at = 0; at < 3; at++) send('/v1/check', SHORT, {}, leaving.signal).catch(() => {});
  await shows('lane_waiting{lane="short"} 2');
  expect(await post('/v1/check', { txet: '' })).toMatchObject({ status: 400 });
  const last = post('/v1/check', SHORT);
  await shows('queue_requests 4');
  const paths = [
    '/v1/screen',
    '/v1/stream',
    '/v1/chat/completions',
    '/mcp',
    '/page/read',
    '/contentsafety/text:detectGroundedness',
  ];
  for (const path of paths) expect(await post(path, SHORT)).toMatchObject(BUSY);
  expect(await post('/v1/check', LONG)).toMatchObject(BUSY);
  expect((await fetch(`${server.url}/health`)).status).toBe(200);

  leaving.abort();
  await shows('requests_total{route="/v1/check",status="499"} 3');
  await shows('lane_waiting{lane="short"} 0');
  signalModel('SIGCONT');
  expect(await last).toEqual(alone);
});

test("a Worker's batch takes a slot, and a Worker of another version fails its probe", async () => {
  const { fingerprint }: any = await (await fetch(`${server.url}/health`)).json();
  signalModel('SIGSTOP');
  const calls = [{ name: 'findManipulation', inputs: ['The cat sat.', 'en'] }];
  const held = post('/v1/check', SHORT);
  await shows('lane_running{lane="short"} 1');
  const batch = post('/v1/inference', { setup: fingerprint, judges: [], calls });
  await shows('lane_waiting{lane="short"} 1');
  signalModel('SIGCONT');
  expect(await Promise.all([held, batch])).toMatchObject([{ status: 200 }, { outcomes: [{ value: null }] }]);
  await shows('lane_running{lane="short"} 0');
  expect((await fetch(`${server.url}/health`, { headers: { 'x-factmend-worker': '0.0.1' } })).status).toBe(503);
});

test('long requests have their own slots and places, and the bodies a budget', async () => {
  signalModel('SIGSTOP');
  const long = post('/v1/check', LONG);
  await shows('lane_running{lane="long"} 1');
  const short = post('/v1/check', SHORT);
  await shows('lane_running{lane="short"} 1');
  const longText = { ...SHORT, text: 'The cat sat. '.repeat(3000) };
  expect(await post('/v1/check', longText, { accept: 'text/event-stream' })).toMatchObject(BUSY);

  const declared = open('/v1/check', { 'content-length': 2e6 });
  expect((await declared.response).statusCode).toBe(503);
  const chunked = open('/v1/check');
  chunked.write(' '.repeat(2e6));
  expect((await chunked.response).statusCode).toBe(503);
  const tooLarge = open('/v1/check', { 'content-length': 1e9 });
  expect((await tooLarge.response).statusCode).toBe(413);
  for (const call of [declared, chunked, tooLarge]) call.destroy();
  signalModel('SIGCONT');
  expect([(await long).status, (await short).status]).toEqual([200, 200]);
  await shows('queue_bytes 0');
});

test('an upload waits for a slot', async () => {
  signalModel('SIGSTOP');
  const checking = post('/v1/check', SHORT);
  await shows('lane_running{lane="short"} 1');
  const adding = post('/v1/corpus/documents', {
    documents: ['a', 'b'].map((id) => ({ id, text: `${SECRET} ${id}.` })),
  });
  await shows('lane_waiting{lane="short"} 1');
  signalModel('SIGCONT');
  expect([await adding, await checking]).toMatchObject([{ documents: { added: 2 } }, { status: 200 }]);
  await shows('lane_running{lane="short"} 0');
});

test('an upload whose client has left rejects, and leaves no rejection unheard', async () => {
  const [signal, lanes] = [AbortSignal.abort(), createLanes({ slots: 1, maxRequests: 1 })];
  const { corpus } = limitWork({} as any, { lanes, signal, ended: signal, bytes: () => 0 } as any);
  await expect(corpus.put({} as any)).rejects.toBe(signal.reason);
});

test('a body on a method that takes none is refused as a mistake', async () => {
  const call = request(`${server.url}/v1/check`, { method: 'TRACE', headers: { ...HEADERS, 'content-length': 2 } });
  expect((await once(call.end('{}'), 'response'))[0].resume().statusCode).toBe(405);
});

test('a stream that has begun goes on when large bodies fill the budget', async () => {
  const stream = await openStream();
  const large = open('/v1/check', { 'content-length': 3e6 });
  await shows('queue_bytes 3000000');
  stream.call.end(`${JSON.stringify(SHORT.text)}${' '.repeat(1e5)}`);
  expect(await stream.events).toContain('event: report');
  large.destroy();
  await shows('queue_bytes 0');
});

test('an idle stream and a call that waits for its upstream hold no slot', async () => {
  const stream = await openStream();
  const leaving = new AbortController();
  send('/v1/chat/completions', { messages: [] }, {}, leaving.signal).catch(() => {});
  await vi.waitFor(() => expect(upstreamCalls).toHaveLength(1), 60_000);
  await shows('queue_requests 0');
  expect(await post('/v1/chat/completions', { messages: [] })).toMatchObject(BUSY);
  expect((await post('/v1/check', SHORT)).status).toBe(200);

  leaving.abort();
  await vi.waitFor(() => expect(upstreamCalls[0].isClosed).toBe(true), 60_000);
  signalModel('SIGSTOP');
  stream.call.end(JSON.stringify(SHORT.text));
  await shows('queue_requests 1');
  signalModel('SIGCONT');
  expect(await stream.events).toContain('event: report');
});

test('a header shortens the deadline', async () => {
  signalModel('SIGSTOP');
  const soon = { 'x-factmend-timeout': '0.2' };
  const late = { status: 504, error: { code: 'deadline' } };
  expect(await post('/v1/check', SHORT, soon)).toMatchObject(late);
  expect(await post('/v1/chat/completions', { messages: [] }, soon)).toMatchObject(late);
  expect((await open('/v1/check', soon).response).statusCode).toBe(504);
  const accept = { accept: 'application/json, text/event-stream' };
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'check', arguments: SHORT } };
  await (await send('/mcp', { ...call, method: 'ping', params: {} }, accept)).text();
  expect(await (await send('/mcp', call, { ...soon, ...accept })).text()).toContain('deadline');
  expect(await (await send('/v1/check', SHORT, { ...soon, accept: 'text/event-stream' })).text()).toContain(
    '"deadline"',
  );
  expect(await post('/v1/check', SHORT, { 'x-factmend-timeout': 'soon' })).toMatchObject({ status: 400 });
  await shows('queue_requests 0');
});

test('the deadline holds for a route that waits for its store', async () => {
  const folder = join(tenantHome({ home: folders.FACTMEND_HOME, tenant: 'ann' }), 'graph');
  mkdirSync(folder, { recursive: true });
  const headers = { ...HEADERS, 'content-type': 'text/turtle', 'x-factmend-timeout': '0.2' };
  const body = '<http://a.example/Cat> a <http://www.w3.org/2002/07/owl#Class> .';
  const put = () => fetch(`${server.url}/v1/graph/cats`, { method: 'PUT', headers, body });
  expect((await withWriteLock(join(folder, 'graph.db.lock'), {}, put)).status).toBe(504);
});

test('a request outlives a crash of the inference process', async () => {
  const alone = await post('/v1/check', SHORT);
  signalModel('SIGSTOP');
  const checking = post('/v1/check', SHORT);
  await shows('lane_running{lane="short"} 1');
  signalModel('SIGKILL');
  expect(await checking).toEqual(alone);
  await shows('inference_crashes_total 1');
});

test('SIGTERM fails readiness and lets work end; the log and the spans hold no text', async () => {
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  await send(`/${SECRET}?q=${SECRET}`, { [SECRET]: 1 });
  await send(`/v1/check?q=${SECRET}`, { [SECRET]: 1 });
  signalModel('SIGSTOP');
  const [traceId, parentSpanId] = ['ab'.repeat(16), 'cd'.repeat(8)];
  const repairing = post('/v1/repair', SHORT, {
    traceparent: `00-${traceId}-${parentSpanId}-01`,
    'x-request-id': 'r1',
  });
  await shows('lane_running{lane="short"} 1');
  server.child.kill('SIGTERM');
  await vi.waitFor(async () => expect((await fetch(`${server.url}/ready`)).status).toBe(503), 60_000);
  expect((await fetch(`${server.url}/live`)).status).toBe(200);
  expect(await post('/v1/check', SHORT)).toMatchObject(BUSY);
  signalModel('SIGCONT');
  expect([(await repairing).status, (await server.ended)[0]]).toEqual([200, 0]);

  const lines = server.log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ id: 'r1', route: '/v1/repair', status: 200, key: 'ann', traceId }),
  );
  expect(lines.filter(({ level }) => level === 'error')).toMatchObject([{ event: 'inference-crash' }]);
  expect(server.log + received).not.toMatch(new RegExp(`${SECRET}|${KEYS.ann}`));

  const batches = received.flatMap((body) => JSON.parse(body).resourceSpans);
  expect(batches[0].resource.attributes).toContainEqual({ key: 'service.name', value: { stringValue: 'ours' } });
  const spans = batches.flatMap(({ scopeSpans }) => scopeSpans[0].spans).filter((span) => span.traceId === traceId);
  expect(spans).toContainEqual(expect.objectContaining({ name: 'POST /v1/repair', parentSpanId }));
  expect(new Set(spans.map(({ name }) => name))).toEqual(
    new Set(['POST /v1/repair', 'read', 'gather', 'judge', 'weigh', 'mend', 'signals']),
  );
});

test('what outlasts the drain is told to try again; spans go as protobuf by default', async () => {
  const brief = await start('--drain-seconds 0');
  const stream = await openStream(brief.url);
  received.length = 0;
  brief.child.kill('SIGTERM');
  expect(await stream.events).toMatch(/event: error\n.*"busy"/);
  expect((await brief.ended)[0]).toBe(0);
  expect(brief.log).not.toContain('unexpected');
  expect(received).toEqual([expect.stringMatching(/^\n.*POST \/v1\/stream/s)]);
});
