import { spawnSync } from 'node:child_process';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { probes } from '../../../src/http/probes.ts';
import { openFront } from '../../../src/server/open-front.ts';

const OPTIONS = { host: '127.0.0.1', port: 0, allowedHosts: [], hasKeys: false, requestTimeout: 60_000 };

test('the probes are answered while the main thread is blocked, and the rest is passed on', async () => {
  const front = await openFront(
    (request, response) =>
      request.url === '/refused'
        ? response.writeHead(503, { 'content-length': 2 }).end('no')
        : request.pipe(response.writeHead(418)),
    probes('f', () => false),
    { ...OPTIONS, stallTimeout: 60_000 },
  );
  onTestFinished(front.close);
  const ask = `for (const path of ['live', 'ready']) console.log((await fetch('${front.url}/' + path)).status)`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', ask], { timeout: 60_000 });
  expect(String(stdout).match(/\d{3}/g)).toEqual(['200', '503']);

  const echoed = await fetch(`${front.url}/v1/check`, { method: 'POST', body: 'é'.repeat(1e6) });
  expect([echoed.status, (await echoed.text()).length]).toEqual([418, 1e6]);
  expect((await fetch(`${front.url}/live`, { headers: { origin: 'https://other.example' } })).status).toBe(418);

  // As Python's urllib does, this client sends all of its body before it reads, on a connection for one request.
  const socket = connect(Number(new URL(front.url).port), '127.0.0.1');
  socket.write('POST /refused HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 30000000\r\n\r\n');
  await promisify(socket.write).call(socket, Buffer.alloc(3e7));
  expect(await text(socket)).toMatch(/^HTTP\/1.1 503.*no$/s);
});

test('a body that stalls is cut off, a slow answer is not, and no connection is reused after a large body', async () => {
  const ports: unknown[] = [];
  const front = await openFront(
    async (request, response) => {
      ports.push(request.socket.remotePort);
      await text(request).catch(() => {});
      setTimeout(() => response.end('done'), request.url === '/slow' ? 2500 : 0);
    },
    probes('f', () => true),
    { ...OPTIONS, stallTimeout: 2000 },
  );
  onTestFinished(front.close);
  const post = async (body: string, path = '/') => (await fetch(front.url + path, { method: 'POST', body })).text();
  const send = (rest: string) => {
    const socket = connect(Number(new URL(front.url).port), '127.0.0.1');
    socket.write(`POST / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n${rest}`);
    return text(socket);
  };

  for (const body of ['a', 'a'.repeat(1e5), 'a']) await post(body);
  expect(ports.map((port) => port === ports[0])).toEqual([true, true, false]);
  expect(await Promise.all([send('Content-Length: 9\r\n\r\n{'), post('{}', '/slow')])).toEqual(['', 'done']);
  expect(await send('Trailer: x\r\nContent-Length: 0\r\n\r\n')).toMatch(/^HTTP\/1.1 200/);
});
