import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createWikipediaFinder } from '../../../../tools/evidence/wikipedia/find-pages.ts';

type Script = (response: ServerResponse, query: URLSearchParams, count: number) => unknown;

const claim = (statement = 'Kestrany is a town.', language = 'en') => ({ statement, topics: [], language });
const send = (response: ServerResponse, body: unknown) => response.end(JSON.stringify(body));
const article = (title: string, content?: string) => ({
  title,
  ns: 0,
  pageid: 1,
  ...(content && { revisions: [{ slots: { main: { content } } }] }),
});
const healthy: Script = (response) =>
  send(response, { query: { search: [], pages: [article('Kestrany', 'Kestrany is a town.')] } });

async function serve(script: Script, options: { contact?: string; timeoutMs?: number } = {}) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    script(response, new URL(request.url ?? '', 'http://127.0.0.1').searchParams, requests.push(request));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.close().closeAllConnections();
  };
  onTestFinished(close);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/{language}/api.php`;
  return { requests, close, find: createWikipediaFinder({ url, version: '1.2.3', fetch, ...options }) };
}

describe('manners', () => {
  it("names the operator, sends maxlag and uses each claim's language", async () => {
    const { find, requests } = await serve(healthy, { contact: 'öp@wiki.test\n' });
    await Promise.all([find(claim()), find(claim('Kestrany', 'de')), find(claim('Kestrany', '../x'))]);
    expect(requests[0]?.headers['user-agent']).toBe('factmend/1.2.3 (%C3%B6p@wiki.test%0A)');
    expect(requests[0]?.url).toContain('maxlag=5');
    expect(new Set(requests.map(({ url }) => url?.split('?')[0]))).toEqual(new Set(['/en/api.php', '/de/api.php']));
  });

  it('keeps to three requests at once, and to the limits on titles', async () => {
    let open = 0;
    let most = 0;
    const { find, requests } = await serve((response, query, count) => {
      most = Math.max(most, ++open);
      setTimeout(() => open-- && healthy(response, query, count), 5);
    });
    const letters = [...'абвгдежзиклмнопрстуфхцчшщэюя'];
    await Promise.all(
      letters.map((x) =>
        find({ ...claim('', 'ru'), topics: ['Д', 'Ж', 'З'].map((y) => `${y}${x.repeat(25)} ${y}${x.repeat(25)}`) }),
      ),
    );
    expect(most).toBe(3);
    expect(Math.max(...requests.map(({ url = '' }) => url.length))).toBeLessThan(8000);
  });

  it.each<[string, Script]>([
    ['an HTML 429', (response) => response.writeHead(429, { 'retry-after': '1' }).end('<h1>Slow down</h1>')],
    ['maxlag', (response) => send(response.writeHead(200, { 'retry-after': '1' }), { error: { code: 'maxlag' } })],
  ])('waits as long as %s asks', async (_, busy) => {
    const { find } = await serve((response, query, count) => (count === 1 ? busy : healthy)(response, query, count));
    const started = Date.now();
    expect(await find(claim())).toHaveLength(1);
    expect(Date.now() - started).toBeGreaterThanOrEqual(1000);
  });
});

describe('replies as Wikipedia gives them', () => {
  it('skips a marked disambiguation page, searches articles only and follows a continued reply', async () => {
    const searches: URLSearchParams[] = [];
    const { find } = await serve((response, query) => {
      if (query.has('srsearch')) {
        searches.push(query);
        return send(response, { continue: { sroffset: 100 }, query: { search: [{ ns: 0, title: 'Corvane (moon)' }] } });
      }
      if (!query.has('rvprop')) {
        const pages = [{ ...article('Corvane'), pageprops: { disambiguation: '' } }];
        return send(response, { warnings: {}, query: { general: { dbtype: 'mysql' }, pages } });
      }
      return query.has('rvcontinue')
        ? send(response, { query: { pages: [article('Corvane (moon)', 'Corvane is an icy moon.')] } })
        : send(response, { continue: { rvcontinue: '1|2' }, query: { pages: [article('Corvane (moon)')] } });
    });
    expect(await find(claim('Corvane is a rocky moon.'))).toMatchObject([{ text: 'Corvane is an icy moon.' }]);
    // Wikipedia refuses srwhat=title.
    expect(searches.map((query) => [query.get('srnamespace'), query.get('srwhat') ?? 'text'])).toEqual(
      searches.map(() => ['0', 'text']),
    );
  });
});

describe('failures', () => {
  it.each<[string, Script, RegExp]>([
    ['a server error', (response) => response.writeHead(502).end(), /HTTP 502\. Try again/],
    ['a block', (response) => response.writeHead(403).end(), /HTTP 403\. Set contact/],
    ['a wrong path', (response) => response.writeHead(404).end(), /HTTP 404\. Check that wikipediaUrl/],
    ['a long wait', (response) => response.writeHead(429, { 'retry-after': '120' }).end(), /wait 120 s\. Set contact/],
    ['an error in a 200', (response) => send(response, { error: { code: 'readapidenied' } }), /"readapidenied"/],
    ['a web page', (response) => response.end('<html>'), /not the API's/],
    ['other JSON', (response) => send(response, null), /not the API's/],
    ['a huge reply', (response) => response.end(Buffer.alloc(17 * 2 ** 20)), /over 16 MiB/],
    ['a dropped connection', (response) => response.destroy(), /connection failed/],
  ])('reports %s with the wiki, the cause and the fix', async (_, script, cause) => {
    const error = await (await serve(script)).find(claim()).catch((error) => error);
    expect(error.code).toBe('source-unavailable');
    expect(error.message).toMatch(/^The wiki at http:\/\/127\.0\.0\.1:\d+\/en\/api\.php is unavailable/);
    expect(error.message).toMatch(cause);
  });

  it('reports a wiki that is not running', async () => {
    const { find, close } = await serve(healthy);
    close();
    await expect(find(claim())).rejects.toThrow(/ECONNREFUSED/);
  });

  it('fails the next claims at once after a stall, then tries again', async () => {
    const stall: Script = (response, query, count) =>
      count === 1 ? response.write('{') : healthy(response, query, count);
    const { find, requests } = await serve(stall, { timeoutMs: 500 });
    await expect(find(claim())).rejects.toThrow(/did not answer in 0.5 s/);
    await expect(find(claim('Corvane is a moon.'))).rejects.toThrow(/did not answer/);
    expect(requests).toHaveLength(1);
    await expect.poll(() => find(claim()), { timeout: 10_000 }).toHaveLength(1);
  });

  it('does not take a failed search for an empty one', async () => {
    const { find } = await serve((response, query, count) =>
      query.has('srsearch')
        ? send(response, { error: { code: 'search-text-disabled' } })
        : healthy(response, query, count),
    );
    await expect(find(claim('Corvane is a moon.'))).rejects.toThrow(/search-text-disabled/);
    expect(await find(claim())).toHaveLength(1);
  });
});
