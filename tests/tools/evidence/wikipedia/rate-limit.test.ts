import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createApiCaller } from '../../../../tools/evidence/wikipedia/call-api.ts';
import { createWikipediaFinder } from '../../../../tools/evidence/wikipedia/find-pages.ts';

// Nothing is sent: `fetch` is a function here, and the clock is the test's.
const WIKIPEDIA = 'https://{language}.wikipedia.org/w/api.php';
beforeEach(() => vi.useFakeTimers({ now: 0, toFake: ['Date', 'setTimeout', 'clearTimeout'] }));
afterEach(() => vi.useRealTimers());

function script(reply = (_count: number) => Response.json({ query: { search: [] } })) {
  const times: number[] = [];
  return { times, version: '1', onWait: vi.fn(), fetch: async () => reply(times.push(Date.now())) };
}

async function callAll(count: number, options: Parameters<typeof createApiCaller>[0]) {
  const call = createApiCaller(options);
  const urlOf = (at: number) => options.url.replace('{language}', at % 2 ? 'en' : 'de');
  let done = false;
  const all = Promise.all(Array.from({ length: count }, (_, at) => call(urlOf(at), {}, z.unknown())));
  all.finally(() => (done = true)).catch(() => {});
  while (!done) await vi.advanceTimersByTimeAsync(1000);
  return all;
}

test.each([
  [undefined, 10],
  ['op@wiki.test', 200],
])('with the contact %s, %i requests go in a minute over all languages, and none fails', async (contact, limit) => {
  const wiki = script();
  expect(await callAll(2.5 * limit, { ...wiki, url: WIKIPEDIA, contact })).toHaveLength(2.5 * limit);
  const inMinute = wiki.times.map((from) => wiki.times.filter((time) => time >= from && time <= from + 60_000).length);
  expect(Math.max(...inMinute)).toBe(limit);
  expect(wiki.onWait).toHaveBeenCalled();
});

test('another wiki is not held to that', async () => {
  const wiki = script();
  await callAll(30, { ...wiki, url: 'http://127.0.0.1/wikipedia.org' });
  expect(wiki.onWait).not.toHaveBeenCalled();
});

test('a minute that another process used up is waited out', async () => {
  const limited = () => new Response('<h1>Slow down</h1>', { status: 429, headers: { 'retry-after': '58' } });
  const wiki = script((count) => (count === 1 ? limited() : Response.json({})));
  await callAll(1, { ...wiki, url: WIKIPEDIA });
  expect(wiki.times[1] - wiki.times[0]).toBeGreaterThanOrEqual(58_000);
});

test('the requests of an aborted answer leave the queue', async () => {
  const wiki = script();
  const find = createWikipediaFinder({ ...wiki, url: WIKIPEDIA });
  const controller = new AbortController();
  const claims = [...'abcdefghijklmnopqrst'].map((x) => ({
    statement: `Qu${x}lin is old.`,
    topics: [],
    language: 'en',
  }));
  const outcomes = Promise.allSettled(claims.map((claim) => find(claim, controller.signal)));
  await vi.waitFor(() => expect(wiki.onWait).toHaveBeenCalled());
  controller.abort();
  expect(await outcomes).toContainEqual({ status: 'rejected', reason: controller.signal.reason });
  await vi.advanceTimersByTimeAsync(300_000);
  expect(wiki.times).toHaveLength(10);
});
