import Sqlite from 'libsql';
import type { WriteOptions } from './tables.ts';
import { waitForTurn } from './wait-for-turn.ts';

/** Lets one writer in at a time. The lock is SQLite's, which the system frees the moment that its holder is killed. */
export async function withWriteLock<Result>(
  path: string,
  options: WriteOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = new Sqlite(path);
  try {
    return await waitForTurn(options, async () => (take(lock) ? { result: await work() } : undefined));
  } finally {
    lock.close();
  }
}

function take(lock: Sqlite.Database): boolean {
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return false;
    throw error;
  }
}
