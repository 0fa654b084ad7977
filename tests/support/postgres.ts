import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import pg from 'pg';
import { inject } from 'vitest';

/** The URL of a new, empty database on the run's one PostgreSQL. It goes when the run ends. */
export async function freshDatabase(): Promise<string> {
  const { url, message } = await json(connect(inject('postgresDesk'), '127.0.0.1'));
  if (!url) throw new Error(message);
  const name = `test_${randomBytes(8).toString('hex')}`;
  await runSql(url, `CREATE DATABASE ${name}`);
  return url.replace(/\w+$/, name);
}

/** On a connection of its own. */
export async function runSql(url: string, sql: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}
