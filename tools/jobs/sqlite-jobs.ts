import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ItemKey } from '../../domain/jobs.ts';
import { createDatabase, type Database, explainFailure, openDatabase, type StoreKind } from '../storage/database.ts';
import { withWriteLock } from '../storage/write-lock.ts';
import { createTables, type JobDatabase, type Sql, type Take } from './job-database.ts';

/**
 * SQLite zeroes a page that it frees, but can leave copies of rows in pages that it rearranges. A page's worth of
 * padding pushes the text out to pages of its own.
 */
const MIGRATIONS = [createTables({ wide: 'INTEGER', beforeText: 'padding BLOB DEFAULT (zeroblob(4096)),' })];

const KIND: StoreKind = {
  name: 'job store',
  migrations: MIGRATIONS,
  refill: 'start the server again and submit the jobs anew',
};

const NOW = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
const POLL_MS = 500;
const BUSY = { pauseMs: 10, mostMs: 30_000 };
/** The file keeps this many free pages, and gives back as many at a time. */
const SPARE_PAGES = 1000;

/** One file, which any number of processes on this machine may share. It is made on first use. */
export function openSqliteJobs(home: string, onError: (error: unknown) => void): JobDatabase {
  const path = join(home, 'jobs', 'jobs.db');
  const oneAtATime = pLimit(1);
  let opened: Database | undefined;
  let wake = () => {};
  const isUnused = () => !opened && !existsSync(path);

  async function open(): Promise<Database> {
    await mkdir(join(home, 'jobs'), { recursive: true, mode: 0o700 });
    await withWriteLock(`${path}.lock`, {}, async () => existsSync(path) || createDatabase(path, KIND));
    const database = openDatabase(path, KIND);
    // SQLite's own wait for another process would stop this one's event loop.
    database.exec('PRAGMA busy_timeout = 0; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000');
    return database;
  }

  const use = <Result>(work: (database: Database) => Result | Promise<Result>): Promise<Result> =>
    oneAtATime(async () => {
      await setImmediate();
      for (const giveUp = Date.now() + BUSY.mostMs; ; await setTimeout(BUSY.pauseMs * 2 * Math.random())) {
        try {
          opened ??= await open();
          return await work(opened);
        } catch (error) {
          opened?.rollBack();
          const isBusy = /SQLITE_BUSY/.test(String((error as NodeJS.ErrnoException).code));
          if (!isBusy || Date.now() > giveUp) throw explainFailure(error, path, KIND);
        }
      }
    });

  const all: Sql['all'] = (statement, ...values) => use((database) => asSql(database).all(statement, ...values));

  async function findFree(limit: number): Promise<ItemKey[]> {
    if (isUnused()) return [];
    const free = 'SELECT job, place AS position FROM job_items WHERE holder IS NULL AND';
    return all(
      `SELECT * FROM (${free} due > 0 AND due <= ${NOW} ORDER BY due LIMIT $1)
      UNION ALL SELECT * FROM (${free} due = 0 ORDER BY turn LIMIT $1)`,
      limit,
    );
  }

  async function dispatch(slots: number, take: Take, signal: AbortSignal): Promise<void> {
    const holder = randomUUID();
    const taken = new Map<string, Promise<unknown>>();
    const nameOf = ({ job, position }: ItemKey) => `${job} ${position}`;
    const pauseAfter = (error: unknown) => {
      onError(error);
      return setTimeout(POLL_MS, []);
    };
    signal.addEventListener('abort', () => wake());
    while (!signal.aborted) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const free = taken.size < slots ? await findFree(slots).catch(pauseAfter) : [];
      for (const key of free) {
        if (taken.size === slots || taken.has(nameOf(key)) || signal.aborted) continue;
        const work = take(key, holder).catch(pauseAfter);
        taken.set(
          nameOf(key),
          work.then(() => taken.delete(nameOf(key)) && wake()),
        );
      }
      const poll = globalThis.setTimeout(wake, POLL_MS);
      await woken;
      clearTimeout(poll);
    }
    await Promise.all(taken.values());
  }

  return {
    now: NOW,
    all,
    run: (statement, ...values) => use((database) => asSql(database).run(statement, ...values)),
    transaction: (work) =>
      use(async (database) => {
        database.exec('BEGIN IMMEDIATE');
        const result = await work(asSql(database));
        database.exec('COMMIT');
        return result;
      }),
    enqueue: async () => wake(),
    dequeue: async () => {},
    dispatch,

    /** The log holds old pages until it is emptied, which another process can hold up for a moment. */
    async erase() {
      for (let tries = 0; tries < 20 && statSync(`${path}-wal`, { throwIfNoEntry: false })?.size; tries++) {
        if (tries) await setTimeout(BUSY.pauseMs);
        await use((database) => database.exec('PRAGMA wal_checkpoint(TRUNCATE)'));
      }
    },
    tidy: () =>
      use((database) => {
        const free = database.get<{ pages: number }>('SELECT freelist_count AS pages FROM pragma_freelist_count');
        if (free && free.pages > SPARE_PAGES) database.exec(`PRAGMA incremental_vacuum(${SPARE_PAGES})`);
      }),
    isUnused,
    close: () =>
      oneAtATime(() => {
        opened?.close();
        opened = undefined;
      }),
  };
}

function asSql(database: Database): Sql {
  const numbered = (statement: string) => statement.replace(/\$(?=\d)/g, '?');
  return {
    all: async (statement, ...values) => database.all(numbered(statement), ...values),
    async run(statement, ...values) {
      database.run(numbered(statement), ...values);
      return database.get<{ count: number }>('SELECT changes() AS count')?.count ?? 0;
    },
  };
}
