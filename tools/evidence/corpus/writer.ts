import { createHash } from 'node:crypto';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { FileDocument, Redirect } from '../../documents/entry.ts';
import { newRevision } from '../../storage/revision.ts';
import { type Tables, toStorable } from '../../storage/tables.ts';
import { toChunks } from './chunks.ts';
import { createPendingRows } from './pending-rows.ts';
import type { PassageWords } from './split-document.ts';

export interface FileRow {
  id: number;
  collection: number;
  path: string;
  /** What reports call it. */
  name: string;
  /** Its size and times when it was last read whole and without fault. */
  stamp: string | null;
  /** Counts the times that it was read. A document that the latest reading did not meet has left the file. */
  reading: number;
}

export type Writer = Awaited<ReturnType<typeof createWriter>>;

/** The most work that a kill can cost. */
const COMMIT_MS = 1000;
const REMOVE_AT_ONCE = 500;
const MOST_PENDING = 4000;

/** Around the writing. SQLite hands the space of what was removed back to the disk; PostgreSQL settles its index. */
const UPKEEP = {
  sqlite: {
    before: 'PRAGMA synchronous = NORMAL',
    after: 'PRAGMA incremental_vacuum; PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE)',
  },
  postgres: { before: '', after: "SELECT gin_clean_pending_list('terms_by_lexeme')" },
};

/** Changes the corpus in transactions that end only between documents. The caller holds the write lock. */
export async function createWriter(tables: Tables, signal?: AbortSignal) {
  const begin = async () => {
    await tables.begin();
    return performance.now();
  };
  await tables.exec(UPKEEP[tables.dialect].before);
  let begun = await begin();
  const pending = await createPendingRows(tables);
  /** By collection. They are saved once a transaction, and give it a new revision even when they are 0. */
  const changes = new Map<number, [documents: number, passages: number, chunks: number]>();

  function count(collection: number, sign: number, passages: number, chunks: number): void {
    const [a, b, c] = changes.get(collection) ?? [0, 0, 0];
    changes.set(collection, [a + (passages ? sign : 0), b + sign * passages, c + sign * chunks]);
  }

  async function commit(): Promise<void> {
    await pending.save();
    const sums = 'documents = documents + ?, passages = passages + ?, chunks = chunks + ?';
    for (const [id, change] of changes) {
      await tables.run(`UPDATE collections SET ${sums}, revision = ? WHERE id = ?`, ...change, newRevision(), id);
    }
    changes.clear();
    await tables.commit();
  }

  /** A point at which the corpus is whole, and may be saved. */
  async function pause(): Promise<void> {
    if (pending.size() >= MOST_PENDING) await pending.save();
    if (performance.now() - begun > COMMIT_MS) {
      await commit();
      await setImmediate();
      begun = await begin();
    }
    signal?.throwIfAborted();
  }

  /** Removes the documents that the file's latest reading did not meet, and counts them. */
  async function sweep(file: FileRow): Promise<number> {
    type Row = { id: number; hash: string; first: number; chunks: number; passages: number };
    const sql = `SELECT id, hex(hash) AS hash, first, chunks, passages FROM documents
      WHERE file = ? AND hash > unhex(?) AND reading < ? ORDER BY documents.hash LIMIT ${REMOVE_AT_ONCE}`;
    let removed = 0;
    for (let after = ''; ; await pause()) {
      const rows = await tables.all<Row>(sql, file.id, after, file.reading);
      if (!rows.length) return removed;
      const ids = rows.map(({ id }) => id);
      const chunkIds = rows.flatMap(({ first, chunks }) => Array.from({ length: chunks }, (_, at) => first + at));
      await tables.run('DELETE FROM terms WHERE rowid = ANY(?)', chunkIds);
      await tables.run('DELETE FROM chunks WHERE id = ANY(?)', chunkIds);
      await tables.run('DELETE FROM documents WHERE id = ANY(?)', ids);
      for (const { hash, chunks, passages } of rows) {
        count(file.collection, -1, passages, chunks);
        if (passages) removed++;
        after = hash;
      }
      if (rows.length < REMOVE_AT_ONCE) return removed;
    }
  }

  async function startReading(collection: number, path: string, name: string): Promise<FileRow> {
    const sql = `INSERT INTO files (collection, path, name, reading) VALUES (?, ?, ?, 1)
      ON CONFLICT (collection, path) DO UPDATE SET stamp = NULL, reading = files.reading + 1`;
    await tables.run(sql, collection, path, name);
    const file = (await findFile(collection, path)) as FileRow;
    // One call may meet a file twice.
    if (file.reading > 1) await pending.save();
    return file;
  }

  function findFile(collection: number, path: string): Promise<FileRow | undefined> {
    return tables.get('SELECT * FROM files WHERE collection = ? AND path = ?', collection, path);
  }

  return {
    pause,
    findFile,
    startReading,

    /** The file at a path, or all files in the folder there. */
    filesAt(collection: number, path: string): Promise<FileRow[]> {
      const folder = path.endsWith(sep) ? path : path + sep;
      const sql = 'SELECT * FROM files WHERE collection = ? AND (path = ? OR (path > ? AND path < ?))';
      return tables.all(sql, collection, path, folder, `${folder}\u{10ffff}`);
    },

    async countDocuments({ id }: FileRow): Promise<number> {
      await pending.save();
      const sql = 'SELECT count(*) AS count FROM documents WHERE file = ? AND chunks > 0';
      return (await tables.get<{ count: number }>(sql, id))?.count ?? 0;
    },

    async holdsAnything({ id }: FileRow): Promise<boolean> {
      await pending.save();
      return (await tables.get('SELECT id FROM documents WHERE file = ? LIMIT 1', id)) !== undefined;
    },

    /** Keeps an entry that the file already held, and counts its passages; undefined for a new one. */
    async keep(
      file: FileRow,
      entry: FileDocument | Redirect,
    ): Promise<{ passages: number; repeated: boolean } | undefined> {
      const passages = pending.passagesOf(file, hashOf(entry));
      if (passages !== undefined) return { passages, repeated: true };
      type Row = { id: number; passages: number; reading: number; place: string };
      const sql = 'SELECT id, passages, reading, place FROM documents WHERE file = ? AND hash = ?';
      const old = await tables.get<Row>(sql, file.id, hashOf(entry));
      if (!old) return undefined;
      const repeated = old.reading === file.reading;
      if (!repeated) {
        await tables.run(
          'UPDATE documents SET reading = ?, place = ? WHERE id = ?',
          file.reading,
          placeOf(entry),
          old.id,
        );
      }
      if (!repeated && old.place !== placeOf(entry)) count(file.collection, 0, 0, 0);
      return { passages: old.passages, repeated };
    },

    insert(file: FileRow, entry: FileDocument | Redirect, language: string, passages: PassageWords[]): void {
      const chunks = toChunks(passages);
      pending.add(file, { entry, hash: hashOf(entry), place: placeOf(entry), language, chunks });
      count(file.collection, 1, passages.length, chunks.length);
    },

    /** Returns how many documents had left the file. */
    async finishReading(file: FileRow, stamp: string | null): Promise<number> {
      const removed = file.reading > 1 ? await sweep(file) : 0;
      await tables.run('UPDATE files SET stamp = ? WHERE id = ?', stamp, file.id);
      return removed;
    },

    /** Returns how many documents it held. */
    async removeFile({ collection, path, name, id }: FileRow): Promise<number> {
      const removed = await sweep(await startReading(collection, path, name));
      await tables.run('DELETE FROM files WHERE id = ?', id);
      await pause();
      return removed;
    },

    async finish(): Promise<void> {
      await commit();
      await tables.exec(UPKEEP[tables.dialect].after);
    },
  };
}

const hashes = new WeakMap<object, Buffer>();

/** A document is known by all that it says, but not by its place, so one that only moved is not indexed again. */
function hashOf(entry: FileDocument | Redirect): Buffer {
  const content = () => JSON.stringify({ ...entry, place: undefined });
  const hash = hashes.get(entry) ?? createHash('sha256').update(content()).digest().subarray(0, 12);
  hashes.set(entry, hash);
  return hash;
}

function placeOf(entry: FileDocument | Redirect): string {
  return entry.kind === 'document' ? toStorable(entry.place ?? '') : '';
}
