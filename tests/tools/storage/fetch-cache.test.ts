import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createFetchCache } from '../../../tools/storage/fetch-cache.ts';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'factmend-fetched-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
});
afterEach(() => vi.useRealTimers());

function open(folder = home, maxBytes?: number) {
  const cache = createFetchCache(folder, maxBytes);
  onTestFinished(cache.close);
  return cache;
}

test('another connection reads a value, whose key is nowhere on disk', async () => {
  await open().set(['search', 'quorlin merger'], [{ title: 'Kestrany' }]);
  expect(await open().get(['search', 'quorlin merger'])).toEqual([{ title: 'Kestrany' }]);
  expect(await open().get(['title', 'quorlin merger'])).toBeUndefined();
  for (const file of readdirSync(home)) expect(readFileSync(join(home, file), 'latin1')).not.toContain('quorlin');
});

test('a value is not served after a day, and is deleted at the next opening', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const cache = open();
  await cache.set('key', 'value');
  vi.advanceTimersByTime(25 * 3_600_000);
  expect(await cache.get('key')).toBeUndefined();
  await open().get('other');
  vi.useRealTimers();
  expect(await cache.get('key')).toBeUndefined();
});

test('past its size, the oldest go', async () => {
  const cache = open(home, 2 ** 20);
  for (let key = 0; key < 60; key++) await cache.set(key, randomBytes(100_000).toString('base64'));
  expect(await cache.get(0)).toBeUndefined();
  expect(await cache.get(59)).toBeDefined();
  expect(statSync(join(home, 'fetched.sqlite')).size).toBeLessThan(1.3 * 2 ** 20);
});

test('it opens again after it was closed', async () => {
  const cache = open();
  await cache.set('key', 1);
  await cache.close();
  expect(await cache.get('key')).toBe(1);
});

test.each([
  ['a damaged file', ''],
  ['a home that is a file', 'fetched.sqlite'],
])('%s only misses', async (_, folder) => {
  writeFileSync(join(home, 'fetched.sqlite'), 'not a database, though long enough to be read as one');
  const cache = open(join(home, folder));
  await cache.set('key', 1);
  expect(await cache.get('key')).toBeUndefined();
});
