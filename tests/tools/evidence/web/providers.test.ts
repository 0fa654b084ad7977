import { describe, expect, test } from 'vitest';
import { createSearxng } from '../../../../tools/evidence/web/searxng.ts';
import { createTavily } from '../../../../tools/evidence/web/tavily.ts';
import { sendJson, serveOnLoopback } from '../../../support/loopback.ts';

const client = { fetch, userAgent: 'factmend/1' };
const PROVIDERS = {
  SearXNG: (url: string) => createSearxng(url, client),
  Tavily: (url: string) => createTavily({ url, key: 'tvly-secret', allow: [], block: ['spam.test'] }, client),
};
const RESULT = { url: 'https://town.test/', title: 'Kestrany', content: 'A town.' };

async function failureOf(name: keyof typeof PROVIDERS, script) {
  const { url } = await serveOnLoopback(script);
  const error = await PROVIDERS[name](url)('kestrany', 'en').catch((error) => error);
  expect(error.code).toBe('source-unavailable');
  expect(error.message).toContain(`${name} at ${url}/search is unavailable`);
  expect(error.message).not.toMatch(/kestrany|secret/);
  return error.message;
}

describe.each(['SearXNG', 'Tavily'] as const)('%s', (name) => {
  test('gives results, and tries again after a server error', async () => {
    const { url, requests } = await serveOnLoopback((response) =>
      requests.length === 1 ? response.writeHead(500).end() : sendJson(response, { results: [RESULT] }),
    );
    expect(await PROVIDERS[name](url)('kestrany', 'en')).toEqual([
      { url: RESULT.url, title: 'Kestrany', snippet: 'A town.' },
    ]);
  });

  test('finding nothing is no failure', async () => {
    const { url } = await serveOnLoopback((response) => sendJson(response, { results: [], unresponsive_engines: [] }));
    expect(await PROVIDERS[name](url)('kestrany', 'en')).toEqual([]);
  });

  test('another site at its address is named', async () => {
    expect(await failureOf(name, (response) => response.end('<html>'))).toMatch(/not the API's\. Check that/);
  });
});

describe('SearXNG', () => {
  test.each(['/sx', '/sx/', '/sx/search'])('is sent a form at %s', async (path) => {
    const results = [{ ...RESULT, publishedDate: '2024-05-01T00:00:00' }, { url: null }];
    const reply = { results, unresponsive_engines: [['brave', 'timeout']] };
    const { url, requests } = await serveOnLoopback((response) => sendJson(response, reply));
    const found = await PROVIDERS.SearXNG(`${url}${path}?engines=mojeek`)('at&t c++', 'de');
    expect(found).toMatchObject([{ date: '2024-05-01T00:00:00' }]);
    const body = 'q=at%26t+c%2B%2B&format=json&language=de';
    expect(requests).toMatchObject([{ method: 'POST', url: '/sx/search?engines=mojeek', body }]);
  });

  test.each([
    [(response) => response.writeHead(403).end('<h1>Forbidden</h1>'), /Add json to search\.formats/],
    [(response) => response.writeHead(429, { 'retry-after': '0' }).end('Too Many Requests'), /server\.limiter/],
    [(response) => sendJson(response, { results: [], unresponsive_engines: [['brave', 'CAPTCHA']] }), /brave: CAPTCHA/],
  ])('failure %# comes with its fix', async (script, fix) => expect(await failureOf('SearXNG', script)).toMatch(fix));
});

describe('Tavily', () => {
  test('is sent the key in a header, and the domains', async () => {
    const { url, requests } = await serveOnLoopback((response) => sendJson(response, { results: [] }));
    await PROVIDERS.Tavily(url)('kestrany', 'en');
    expect(requests).toMatchObject([{ method: 'POST', headers: { authorization: 'Bearer tvly-secret' } }]);
    expect(JSON.parse(requests[0].body)).toMatchObject({ query: 'kestrany', exclude_domains: ['spam.test'] });
  });

  test.each([
    [401, /FACTMEND_TAVILY_KEY/],
    [429, /rate limit/],
    [432, /credits are used up/],
    [433, /pay-as-you-go/],
  ])('HTTP %i comes with its fix', async (status, fix) => {
    const detail = { error: 'Refused: kestrany' };
    const script = (response) => sendJson(response.writeHead(status, { 'retry-after': '0' }), { detail });
    expect(await failureOf('Tavily', script)).toMatch(fix);
  });
});
