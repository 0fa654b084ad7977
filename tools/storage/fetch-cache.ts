import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { hashOf } from './hash.ts';

/** What came over the network, as JSON. It only saves requests, so it never rejects. */
export interface FetchCache {
  get(key: unknown): Promise<unknown>;
  set(key: unknown, value: unknown): Promise<void>;
  /** A later call opens it again. */
  close(): Promise<void>;
}

const TTL_MS = 24 * 3_600_000;
const MAX_BYTES = 200 * 2 ** 20;

/** One file for all processes. A key may hold a user's words, so only its hash is kept. */
export function createFetchCache(home: string, maxBytes = MAX_BYTES): FetchCache {
  let opening: ReturnType<typeof open> | undefined;

  async function use<Result>(work: (store: Awaited<ReturnType<typeof open>>) => Result): Promise<Result | undefined> {
    opening ??= open(home, maxBytes);
    // Another process may have held the lock, so a failed opening is tried again.
    opening.catch(() => (opening = undefined));
    return opening.then(work).catch(() => undefined);
  }

  return {
    get: (key) => use((store) => store.get(hashOf(key))),
    set: (key, value) => use((store) => store.set(hashOf(key), value)),
    async close() {
      const last = opening;
      opening = undefined;
      await last?.then((store) => store.close()).catch(() => {});
    },
  };
}

async function open(home: string, maxBytes: number) {
  const { default: Database } = await import('libsql');
  mkdirSync(home, { recursive: true });
  const database = new Database(join(home, 'fetched.sqlite'));
  try {
    // The pages show what was looked up, so an expired one is overwritten.
    database.exec(`PRAGMA busy_timeout = 200; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA secure_delete = ON;
      CREATE TABLE IF NOT EXISTS fetched (key TEXT PRIMARY KEY, expires INTEGER NOT NULL, value BLOB NOT NULL);
      CREATE INDEX IF NOT EXISTS by_expiry ON fetched (expires)`);
    database.prepare('DELETE FROM fetched WHERE expires <= ?').run(Date.now());
  } catch (error) {
    database.close();
    throw error;
  }
  const read = database.prepare('SELECT value FROM fetched WHERE key = ? AND expires > ?');
  const write = database.prepare('INSERT OR REPLACE INTO fetched VALUES (?, ?, ?)');
  const expire = database.prepare('DELETE FROM fetched WHERE expires <= ?');
  const evict = database.prepare(`DELETE FROM fetched WHERE rowid IN
    (SELECT rowid FROM fetched ORDER BY expires, rowid LIMIT (SELECT count(*) / 10 + 1 FROM fetched))`);
  const measure = database.prepare(`SELECT (page_count - freelist_count) * page_size AS bytes
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size`);
  const isFull = () => (measure.get() as { bytes: number }).bytes > maxBytes;

  return {
    get(key: string): unknown {
      const row = read.get(key, Date.now()) as { value: Buffer } | undefined;
      return row && JSON.parse(gunzipSync(row.value).toString());
    },
    set(key: string, value: unknown): undefined {
      write.run(key, Date.now() + TTL_MS, gzipSync(JSON.stringify(value), { level: 1 }));
      expire.run(Date.now());
      while (isFull() && evict.run().changes > 0);
    },
    close: () => database.close(),
  };
}
