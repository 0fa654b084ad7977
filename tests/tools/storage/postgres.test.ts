import { inspect } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { freePort } from '../../../scripts/free-port.ts';
import { createFactmend } from '../../../src/index.ts';
import { openPostgres } from '../../../tools/storage/postgres.ts';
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
