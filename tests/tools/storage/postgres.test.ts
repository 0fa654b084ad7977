import { inspect } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { freePort } from '../../../scripts/free-port.ts';
import { createFactmend } from '../../../src/index.ts';
import { openTables } from '../../../src/open-tables.ts';
import { CORPUS } from '../../../tools/evidence/corpus/schema.ts';
import { openPostgres } from '../../../tools/storage/postgres.ts';
import { serveOnLoopback } from '../../support/loopback.ts';
import { freshDatabase, runSql } from '../../support/postgres.ts';

let url: string;
beforeAll(async () => {
  url = await freshDatabase();
});

test('machines that start at once run each step once, and a later format is refused', async () => {
  const machines = [1, 2, 3, 4].map((number) => openPostgres(`${url}?application_name=machine${number}`));
  const first = { name: 'list', schema: 'list', migrations: ['CREATE TABLE items AS SELECT 1 AS n'] };
  const second = { ...first, migrations: [...first.migrations, 'UPDATE items SET n = n + 1'] };
  for (const component of [first, second]) await Promise.all(machines.map((machine) => machine.migrate(component)));
  expect(await machines[0].query('SELECT n FROM list.items')).toEqual([{ n: 2 }]);
  await expect(machines[0].migrate(first)).rejects.toThrow(/has format 2, and this factmend reads format 1. Upgrade/);
  await Promise.all(machines.map((machine) => machine.close()));
});

test('a connection that breaks, idle or in use, fails only its own work', async () => {
  const postgres = openPostgres(`${url}?application_name=cut`);
  const cut = () =>
    runSql(url, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'cut'");
  await postgres.query('SELECT 1');
  expect(await cut()).toHaveLength(1);
  await expect(postgres.transaction(cut)).rejects.toMatchObject({ code: 'source-unavailable' });
  expect(await postgres.query('SELECT 1 AS n')).toEqual([{ n: 1 }]);
  await postgres.close();
});

test('the password is in no error and no fingerprint', async () => {
  const wrong = url.replace(/:\w+@/, ':hunter2@');
  for (const given of [wrong, wrong.replace(/:\d+\//, `:${await freePort()}/`)]) {
    const error = await openPostgres(given)
      .query('SELECT 1')
      .catch((failure) => failure);
    expect(error.message).toMatch(/^Cannot use the database at 127\.0\.0\.1:\d+\/test_/);
    expect(inspect(error)).not.toContain('hunter2');
  }
  for (const databaseUrl of ['postgres://me:1/hunter2@127.0.0.1/db', 'mysql://me:hunter2@127.0.0.1/db']) {
    expect(() => createFactmend({ databaseUrl })).toThrow(/^(?!.*hunter2).*databaseUrl: expected postgres:/);
  }
  expect(createFactmend({ databaseUrl: wrong }).fingerprint).toBe(createFactmend().fingerprint);
});

test('with the database down, claims are unchecked, nothing is asked of the wiki, and the stores say why', async () => {
  const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
  const databaseUrl = `postgres://me:hunter2@127.0.0.1:${await freePort()}/db`;
  const factmend = createFactmend({ databaseUrl, wikipediaUrl: wiki.url, threads: 1, resultCache: false });
  const report = await factmend.check({ text: 'Oslo has 40 desks.' });
  expect(report.claims).toMatchObject([{ verdict: 'unchecked', reason: expect.stringContaining('the database at') }]);
  expect([wiki.requests, JSON.stringify(report).includes('hunter2')]).toEqual([[], false]);
  for (const store of [factmend.corpus, factmend.factChecks, factmend.graph]) {
    await expect(store.list()).rejects.toThrow(/Check that it is running/);
    await expect(store.delete('a.csv')).rejects.toMatchObject({ code: 'source-unavailable' });
  }
  await factmend.close();
});

test('a writer whose connection is cut fails, and its lock is free', async () => {
  const { corpus, close } = createFactmend({ databaseUrl: url });
  const bytes = Buffer.from('claim\nBats are blind.\n');
  const store = openTables({ home: '', databaseUrl: url }, CORPUS);
  const cutWhileWriting = store.write(async (tables) => {
    const waiting = new AbortController();
    const options = { signal: waiting.signal, onProgress: () => waiting.abort() };
    await expect(corpus.put({ name: 'a.csv', bytes }, options)).rejects.toMatchObject({ name: 'AbortError' });
    await tables.run('SELECT pg_terminate_backend(pg_backend_pid())');
  });
  await expect(cutWhileWriting).rejects.toMatchObject({ code: 'source-unavailable' });
  expect(await corpus.put({ name: 'a.csv', bytes })).toMatchObject({ documents: { added: 1 } });
  await Promise.all([store.close(), close()]);
});
