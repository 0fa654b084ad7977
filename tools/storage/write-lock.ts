import { setTimeout } from 'node:timers/promises';
import Sqlite from 'libsql';

const RETRY_MS = 100;

/** Lets one writer in at a time. The lock is SQLite's, which the system frees the moment that its holder is killed. */
export async function withWriteLock<Result>(
  path: string,
  { signal, onWait }: { signal?: AbortSignal | undefined; onWait?: () => void },
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = new Sqlite(path);
  try {
    while (!take(lock)) {
      onWait?.();
      await setTimeout(RETRY_MS * (0.5 + Math.random()), undefined, { signal });
    }
    return await work();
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
