import { createHash } from 'node:crypto';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { FileDocument, Redirect } from '../../documents/entry.ts';
import type { Database } from '../../storage/database.ts';
import { pack, termsOfChunk, toChunks } from './chunks.ts';
import { NEW_REVISION } from './collections.ts';
import { collectionTerm, nameKeys } from './index-terms.ts';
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

export type Writer = ReturnType<typeof createWriter>;

/** The most work that a kill can cost. */
const COMMIT_MS = 1000;
const REMOVE_AT_ONCE = 500;

/** Changes the corpus in transactions that end only between documents. The caller holds the write lock. */
export function createWriter(database: Database, signal?: AbortSignal) {
  const begin = () => {
    database.exec('BEGIN IMMEDIATE');
    return performance.now();
  };
  database.exec('PRAGMA synchronous = NORMAL');
  let begun = begin();
  /** By collection. They are saved once a transaction, and give it a new revision even when they are 0. */
  const changes = new Map<number, [documents: number, passages: number, chunks: number]>();

  function count(collection: number, sign: number, passages: number, chunks: number): void {
    const [a, b, c] = changes.get(collection) ?? [0, 0, 0];
    changes.set(collection, [a + (passages ? sign : 0), b + sign * passages, c + sign * chunks]);
  }

  function commit(): void {
    const sums = 'documents = documents + ?, passages = passages + ?, chunks = chunks + ?';
    for (const [id, change] of changes) {
      database.run(`UPDATE collections SET ${sums}, ${NEW_REVISION} WHERE id = ?`, ...change, id);
    }
    changes.clear();
    database.exec('COMMIT');
  }

  /** A point at which the corpus is whole, and may be saved. */
  async function pause(): Promise<void> {
    if (performance.now() - begun > COMMIT_MS) {
      commit();
      await setImmediate();
      begun = begin();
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
      const rows = database.all<Row>(sql, file.id, after, file.reading);
      for (const { id, hash, first, chunks, passages } of rows) {
        for (let at = first; at < first + chunks; at++) database.run('DELETE FROM terms WHERE rowid = ?', at);
        database.run('DELETE FROM chunks WHERE id >= ? AND id < ?', first, first + chunks);
        database.run('DELETE FROM documents WHERE id = ?', id);
        count(file.collection, -1, passages, chunks);
        if (passages) removed++;
        after = hash;
      }
      if (rows.length < REMOVE_AT_ONCE) return removed;
    }
  }

  function startReading(collection: number, path: string, name: string): FileRow {
    const sql = `INSERT INTO files (collection, path, name, reading) VALUES (?, ?, ?, 1)
      ON CONFLICT DO UPDATE SET stamp = NULL, reading = reading + 1`;
    database.run(sql, collection, path, name);
    return findFile(collection, path) as FileRow;
  }

  function findFile(collection: number, path: string): FileRow | undefined {
    return database.get('SELECT * FROM files WHERE collection = ? AND path = ?', collection, path);
  }

  return {
    pause,
    findFile,
    startReading,

    /** The file at a path, or all files in the folder there. */
    filesAt(collection: number, path: string): FileRow[] {
      const folder = path.endsWith(sep) ? path : path + sep;
      const sql =
        'SELECT * FROM files WHERE collection = ? AND (path = ? OR (path > ? AND path < ? || char(0x10ffff)))';
      return database.all(sql, collection, path, folder, folder);
    },

    countDocuments({ id }: FileRow): number {
      return (
        database.get<{ n: number }>('SELECT count(*) AS n FROM documents WHERE file = ? AND chunks > 0', id)?.n ?? 0
      );
    },

    holdsAnything: ({ id }: FileRow) =>
      database.get('SELECT id FROM documents WHERE file = ? LIMIT 1', id) !== undefined,

    /** Keeps an entry that the file already held, and counts its passages; undefined for a new one. */
    keep(file: FileRow, entry: FileDocument | Redirect): { passages: number; repeated: boolean } | undefined {
      type Row = { id: number; passages: number; reading: number; place: string };
      const sql = 'SELECT id, passages, reading, place FROM documents WHERE file = ? AND hash = ?';
      const old = database.get<Row>(sql, file.id, hashOf(entry));
      if (!old) return undefined;
      const repeated = old.reading === file.reading;
      if (!repeated) {
        database.run('UPDATE documents SET reading = ?, place = ? WHERE id = ?', file.reading, placeOf(entry), old.id);
      }
      if (!repeated && old.place !== placeOf(entry)) count(file.collection, 0, 0, 0);
      return { passages: old.passages, repeated };
    },

    insert(file: FileRow, entry: FileDocument | Redirect, language: string, passages: PassageWords[]): void {
      const chunks = toChunks(passages);
      const { first = 1 } = database.get<{ first: number }>('SELECT ifnull(max(id), 0) + 1 AS first FROM chunks') ?? {};
      const { title, aliases = [] } = entry as FileDocument;
      const target = entry.kind === 'redirect' ? entry.target : null;
      const id = database.run(
        'INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        ...[file.id, hashOf(entry), file.reading, placeOf(entry), title ?? null, target, describe(entry), language],
        ...[first, chunks.length, passages.length],
      );
      const names = chunks.length || target ? [title ?? '', ...aliases] : [];
      for (const key of new Set(names.flatMap((name) => nameKeys(name, language)))) {
        database.run('INSERT INTO names VALUES (?, ?)', key, id);
      }
      let position = 0;
      for (const [at, chunk] of chunks.entries()) {
        const terms = [collectionTerm(file.collection), ...new Set(termsOfChunk(chunk, title, language))];
        database.run('INSERT INTO chunks VALUES (?, ?, ?, ?)', first + at, id, position, pack(chunk));
        position += chunk.length;
        database.run('INSERT INTO terms (rowid, text) VALUES (?, ?)', first + at, terms.join(' '));
      }
      count(file.collection, 1, passages.length, chunks.length);
    },

    /** Returns how many documents had left the file. */
    async finishReading(file: FileRow, stamp: string | null): Promise<number> {
      const removed = await sweep(file);
      database.run('UPDATE files SET stamp = ? WHERE id = ?', stamp, file.id);
      return removed;
    },

    /** Returns how many documents it held. */
    async removeFile({ collection, path, name, id }: FileRow): Promise<number> {
      const removed = await sweep(startReading(collection, path, name));
      database.run('DELETE FROM files WHERE id = ?', id);
      await pause();
      return removed;
    },

    /** Saves, and hands the space of what was removed back to the disk. */
    finish(): void {
      commit();
      database.exec('PRAGMA incremental_vacuum; PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE)');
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
  return entry.kind === 'document' ? (entry.place ?? '') : '';
}

/** The fields of its origin that it sets itself. */
function describe(entry: FileDocument | Redirect): string {
  if (entry.kind === 'redirect') return JSON.stringify({ toSection: entry.toSection || undefined });
  const { id, aliases, url, date, authority } = entry;
  return JSON.stringify({
    id,
    aliases: aliases?.length ? aliases : undefined,
    url,
    date,
    authority,
    private: entry.private,
  });
}
