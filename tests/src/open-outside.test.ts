import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createFactmend } from '../../src/index.ts';
import { openOutside } from '../../src/open-outside.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { verdictsOf } from '../support/checker.ts';
import { sendJson, serveOnLoopback } from '../support/loopback.ts';

// The wiki is given less time, so that a test need not wait 20 s for it.
vi.mock('../../tools/evidence/wikipedia/call-api.ts', async (original) => {
  const real = await original();
  return { ...real, createApiCaller: (options) => real.createApiCaller({ ...options, timeoutMs: 500 }) };
});

const QUERY = { statement: 'Kestrany was founded in 1472.', topics: [], language: 'en' };
afterEach(() => vi.unstubAllEnvs());

/** Answers as either provider. Its result points back at itself, which is a private address. */
async function startProvider() {
  const provider = await serveOnLoopback((response, { body }) => {
    const result = { url: `${provider.url}/town`, title: 'Kestrany', content: 'Kestrany was founded in 1274.' };
    const failed = { results: [], unresponsive_engines: [['brave', 'timeout']] };
    sendJson(response, body.includes('corvane') ? failed : { results: [result] });
  });
  return provider;
}

function searchWeb(options) {
  const outside = openOutside(resolveSettings({ fetchCache: false, ...options }));
  return outside.sources.web.search(QUERY).finally(outside.close);
}

test.each([
  ['is down', (response) => response.writeHead(404).end(), 'is unavailable'],
  ['never answers', () => {}, 'did not answer in'],
])('the web mends a claim past a wiki that %s; one that neither could check names both', async (_, script, why) => {
  const { url, requests } = await startProvider();
  const wiki = await serveOnLoopback(script);
  const options = { searxngUrl: url, wikipediaUrl: wiki.url, fetchCache: false, resultCache: false, threads: 1 };
  const factmend = createFactmend(options);
  onTestFinished(factmend.close);
  const text = `Corvane has released nine albums.\n\n# Kestrany\n\n${QUERY.statement}`;
  const report = await factmend.repair({ text, evidence: ['web', 'wikipedia'] });
  expect(verdictsOf(report)).toEqual(['unchecked', 'refuted']);
  expect(report.claims[0].reason).toContain(`SearXNG at ${url}`);
  expect(report.claims[0].reason).toMatch(new RegExp(`The wiki at ${wiki.url}.*${why}`));
  expect(report.claims[1].evidence[0].source.url).toBe(`${url}/town`);
  expect(report.repair.text).toBe(text.replace('1472', '1274'));
  expect(new Set(requests.map((request) => request.url))).toEqual(new Set(['/search']));
});

test('only FACTMEND_TAVILY_KEY turns Tavily on', async () => {
  const { url, requests } = await startProvider();
  vi.stubEnv('FACTMEND_SEARXNG_URL', '');
  vi.stubEnv('FACTMEND_TAVILY_KEY', '');
  vi.stubEnv('TAVILY_API_KEY', 'tvly-other');
  await expect(searchWeb({ tavilyUrl: url })).rejects.toThrow(/no provider\. Set searxngUrl/);
  vi.stubEnv('FACTMEND_TAVILY_KEY', 'tvly-ours\n');
  expect(await searchWeb({ tavilyUrl: url })).toHaveLength(1);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer tvly-ours']);
});

test('a search is kept for the next run, unless fetchCache is off', async () => {
  const { url: searxngUrl, requests } = await startProvider();
  const home = mkdtempSync(join(tmpdir(), 'factmend-home-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const fresh = await searchWeb({ searxngUrl, home });
  expect(readdirSync(home)).toEqual([]);
  for (const _ of [1, 2]) expect(await searchWeb({ searxngUrl, home, fetchCache: true })).toEqual(fresh);
  expect(requests).toHaveLength(2);
});

test('domains are read as people write them, and a path is refused', () => {
  const { webBlock } = resolveSettings({ webBlock: ['*.Spam.test', 'https://münchen.test/', '.gov'] });
  expect(webBlock).toEqual(['spam.test', 'xn--mnchen-3ya.test', 'gov']);
  expect(() => resolveSettings({ webAllow: ['news.test/science'] })).toThrow(/webAllow\.0: expected a domain/);
});
