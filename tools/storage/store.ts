import { existsSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { createDatabase, type Database, explainFailure, openDatabase, type StoreKind, stepsLeft } from './database.ts';
import type { WriteOptions } from './tables.ts';
import { withWriteLock } from './write-lock.ts';

export type Store = ReturnType<typeof openStore>;

/** A SQLite file. Readers see its last commit and never wait for a writer; writers take turns. */
export function openStore(path: string, kind: StoreKind) {
  const oneAtATime = pLimit(1);
  let reader: { database: Database; inode: bigint } | undefined;

  function close(): void {
    reader?.database.close();
    reader = undefined;
  }

  async function readNow<Result>(work: (database: Database) => Result | Promise<Result>) {
    // A server outlives a store that is deleted and built again.
    const inode = statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
    if (inode !== reader?.inode) close();
    if (inode === undefined) return undefined;
    reader ??= { database: openDatabase(path, kind), inode };
    const { database } = reader;
    database.exec('BEGIN');
    try {
      // Another process may have migrated it since it was opened.
      stepsLeft(database, path, kind);
      return await work(database);
    } finally {
      database.rollBack();
    }
  }

  return {
    /** Runs `work` on one state of the store; undefined when there is none. The event loop turns before each read. */
    read<Result>(
      work: (database: Database) => Result | Promise<Result>,
      signal?: AbortSignal,
    ): Promise<Result | undefined> {
      return oneAtATime(async () => {
        await setImmediate();
        signal?.throwIfAborted();
        try {
          return await readNow(work);
        } catch (error) {
          close();
          throw explainFailure(error, path, kind);
        }
      });
    },

    async write<Result>(work: (database: Database) => Promise<Result>, options: WriteOptions = {}): Promise<Result> {
      try {
        await mkdir(dirname(path), { recursive: true, mode: 0o700 });
        return await withWriteLock(`${path}.lock`, options, async () => {
          if (!existsSync(path)) createDatabase(path, kind);
          const database = openDatabase(path, kind);
          try {
            return await work(database);
          } finally {
            database.rollBack();
            database.close();
          }
        });
      } catch (error) {
        options.signal?.throwIfAborted();
        throw explainFailure(error, path, kind);
      }
    },

    /** After the reads that have been asked for. */
    close: () => oneAtATime(close),
  };
}
