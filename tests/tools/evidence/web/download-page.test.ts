import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { type DownloadOptions, downloadPage } from '../../../../tools/evidence/web/download-page.ts';
import { isPublicAddress } from '../../../../tools/evidence/web/is-public-address.ts';
import { serveOnLoopback } from '../../../support/loopback.ts';

const HTML = { 'content-type': 'text/html' };
const page = (response) => response.writeHead(200, HTML).end('<p>Hello</p>');
const redirectTo = (location: string) => (response) => response.writeHead(302, { location }).end();
const download = (url: string, options: Partial<DownloadOptions> = {}) =>
  downloadPage(url, { userAgent: 'factmend/1', allow: [], block: [], ...options });
/** Stands for a public site. */
const asPublic = { mayConnect: () => true };
const NOT_PUBLIC = { cause: { message: 'The address is not public.' } };

function setProxy(url: string) {
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, url);
  vi.stubEnv('no_proxy', '');
}
beforeEach(() => setProxy(''));
afterEach(() => vi.unstubAllEnvs());

/** Tunnels everything to one local server. */
async function startProxy(port: number) {
  const targets: string[] = [];
  const proxy = await serveOnLoopback((response) => response.writeHead(400).end());
  proxy.server.on('connect', ({ url }, socket) => {
    targets.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const upstream = connect(port, '127.0.0.1');
    for (const end of [socket, upstream]) end.on('error', () => {});
    socket.pipe(upstream).pipe(socket);
  });
  setProxy(proxy.url);
  return targets;
}

describe.each(['directly', 'through a proxy'])('%s', (route) => {
  const throughProxy = (port: number) => (route === 'directly' ? [] : startProxy(port));

  test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])('%s is refused', async (host) => {
    const { port, requests } = await serveOnLoopback(page);
    const targets = await throughProxy(port);
    await expect(download(`http://${host}:${port}/`)).rejects.toMatchObject(NOT_PUBLIC);
    expect([...requests, ...targets]).toEqual([]);
  });

  test('a redirect to a private address is refused', async () => {
    const inner = await serveOnLoopback(page);
    const outer = await serveOnLoopback(redirectTo(inner.url));
    await throughProxy(outer.port);
    const mayConnect = vi.fn(isPublicAddress).mockReturnValueOnce(true);
    await expect(download(outer.url, { mayConnect })).rejects.toMatchObject(NOT_PUBLIC);
    expect([outer.requests.length, inner.requests.length]).toEqual([1, 0]);
  });
});

test('a proxy is given the address that was checked, and the site its name', async () => {
  const { port, requests } = await serveOnLoopback(page);
  const targets = await startProxy(port);
  await download(`http://localhost:${port}/a?b`, asPublic);
  expect(targets).toEqual([expect.stringMatching(/^(127\.0\.0\.1|\[::1\]):/)]);
  expect(requests).toMatchObject([{ url: '/a?b', headers: { host: `localhost:${port}`, 'user-agent': 'factmend/1' } }]);
});

test('a relative redirect is followed, and the page decompressed', async () => {
  const { url } = await serveOnLoopback((response, request) =>
    request.url === '/new'
      ? response.writeHead(200, { ...HTML, 'content-encoding': 'gzip' }).end(gzipSync('Hello'))
      : redirectTo('new')(response),
  );
  expect(await download(url, asPublic)).toEqual({ contentType: 'text/html', bytes: Buffer.from('Hello') });
});

const bomb = gzipSync(Buffer.alloc(6 * 2 ** 20));
test.each([
  ['a small file that inflates', (r) => r.writeHead(200, { ...HTML, 'content-encoding': 'gzip' }).end(bomb), /large/],
  ['a redirect loop', redirectTo('/'), /too often/],
  ['a redirect to another scheme', redirectTo('data:text/html,Hello'), /not allowed/],
  ['a redirect to a blocked domain', (r) => redirectTo(`http://localhost:${r.socket.localPort}`)(r), /not allowed/],
  ['an error page', (r) => r.writeHead(404, HTML).end('Not here'), /404/],
  ['a film', (r) => r.writeHead(200, { 'content-type': 'video/mp4' }).write('.'), /not text/],
])('%s is given up', async (_, script, message) => {
  const { url } = await serveOnLoopback(script);
  await expect(download(url, { ...asPublic, block: ['localhost'] })).rejects.toThrow(message);
});

test('a page that never ends is given up', async () => {
  const { url } = await serveOnLoopback((response) => response.writeHead(200, HTML).write('<p>'));
  await expect(download(url, { ...asPublic, timeoutMs: 200 })).rejects.toMatchObject({ name: 'TimeoutError' });
});
