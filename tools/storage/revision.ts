import { randomBytes } from 'node:crypto';
import type { Tables } from './tables.ts';

export const newRevision = () => randomBytes(8).toString('hex');

/** The one row of `state` is changed by every write. */
export const STATE = "CREATE TABLE state (revision TEXT NOT NULL); INSERT INTO state VALUES ('');";

/** All of `work` or none of it, under a new revision. */
export async function revise<Result>(tables: Tables, work: () => Promise<Result>): Promise<Result> {
  await tables.begin();
  try {
    const result = await work();
    await tables.run('UPDATE state SET revision = ?', newRevision());
    await tables.commit();
    return result;
  } finally {
    await tables.rollBack();
  }
}

/** Empty while `table` is. */
export async function readRevision(tables: Tables, table: string): Promise<string> {
  const sql = `SELECT revision FROM state WHERE EXISTS (SELECT 1 FROM ${table})`;
  return (await tables.get<{ revision: string }>(sql))?.revision ?? '';
}
