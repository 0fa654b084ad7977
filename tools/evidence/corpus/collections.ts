import { type AddOptions, type Collection, DEFAULT_COLLECTION } from '../../../domain/corpus.ts';
import { FactmendError } from '../../../domain/errors.ts';
import { DEFAULT_AUTHORITY } from '../../../domain/evidence.ts';
import type { Database } from '../../storage/database.ts';

export interface CollectionRow {
  id: number;
  name: string;
  authority: number;
  date: string | null;
  private: number;
  documents: number;
  passages: number;
  chunks: number;
  /** New after every change. */
  revision: string;
}

export const NEW_REVISION = 'revision = lower(hex(randomblob(8)))';

export function readCollections(database: Database): CollectionRow[] {
  return database.all('SELECT * FROM collections ORDER BY name');
}

export function listCollections(database: Database): Collection[] {
  return readCollections(database).map(({ id, name, authority, date, documents, passages, ...row }) => {
    const files = database.all<{ path: string; name: string }>('SELECT path, name FROM files WHERE collection = ?', id);
    // A file's name starts with the last part of the path that was added. Content has only its name.
    const paths = new Set(
      files.map(({ path, name }) => (path === name ? name : path.slice(0, -name.length) + name.split('/', 1)[0])),
    );
    return {
      name,
      authority,
      date,
      private: row.private === 1,
      paths: [...paths],
      files: files.length,
      documents,
      passages,
    };
  });
}

/** Creates the collection or gives it the options that are set, and returns its id. */
export function saveCollection(database: Database, options: AddOptions): number {
  const name = options.collection ?? DEFAULT_COLLECTION;
  const old = readCollections(database).find((collection) => collection.name === name);
  const authority = options.authority ?? old?.authority ?? DEFAULT_AUTHORITY;
  const date = options.date ?? old?.date ?? null;
  const isPrivate = Number(options.private ?? old?.private ?? 0);
  if (!old) {
    const sql = 'INSERT INTO collections (name, authority, date, private) VALUES (?, ?, ?, ?)';
    return database.run(sql, name, authority, date, isPrivate);
  }
  if (authority === old.authority && date === old.date && isPrivate === old.private) return old.id;
  if (!options.collection && old.documents > 0) {
    throw new FactmendError(
      'invalid-input',
      'Authority, date and privacy belong to a whole collection. Name a new collection (--collection) for these files, ' +
        `or name "${name}" to change them for all that it holds.`,
    );
  }
  const sql = `UPDATE collections SET authority = ?, date = ?, private = ?, ${NEW_REVISION} WHERE id = ?`;
  database.run(sql, authority, date, isPrivate, old.id);
  return old.id;
}
