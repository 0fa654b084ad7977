import { type AddOptions, type Collection, DEFAULT_COLLECTION } from '../../../domain/corpus.ts';
import { FactmendError } from '../../../domain/errors.ts';
import { DEFAULT_AUTHORITY } from '../../../domain/evidence.ts';
import { newRevision } from '../../storage/revision.ts';
import type { Tables } from '../../storage/tables.ts';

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

/** The SQL for a document's collection. As a join, PostgreSQL might start from the collection and read all of it. */
export const collectionOf = (document: string) => `(SELECT collection FROM files WHERE files.id = ${document}.file)`;

export function readCollections(tables: Tables): Promise<CollectionRow[]> {
  return tables.all('SELECT * FROM collections ORDER BY name');
}

export async function listCollections(tables: Tables): Promise<Collection[]> {
  const sql = 'SELECT path, name FROM files WHERE collection = ? ORDER BY path';
  const collections: Collection[] = [];
  for (const { id, name, authority, date, documents, passages, ...row } of await readCollections(tables)) {
    const files = await tables.all<{ path: string; name: string }>(sql, id);
    // A file's name starts with the last part of the path that was added. Content has only its name.
    const paths = new Set(
      files.map(({ path, name }) => (path === name ? name : path.slice(0, -name.length) + name.split('/', 1)[0])),
    );
    collections.push({
      name,
      authority,
      date,
      private: row.private === 1,
      paths: [...paths],
      files: files.length,
      documents,
      passages,
    });
  }
  return collections;
}

/** Creates the collection or gives it the options that are set, and returns its id. */
export async function saveCollection(tables: Tables, options: AddOptions): Promise<number> {
  const name = options.collection ?? DEFAULT_COLLECTION;
  const old = (await readCollections(tables)).find((collection) => collection.name === name);
  const authority = options.authority ?? old?.authority ?? DEFAULT_AUTHORITY;
  const date = options.date ?? old?.date ?? null;
  const isPrivate = Number(options.private ?? old?.private ?? 0);
  if (!old) {
    await tables.insert('collections (name, authority, date, private)', [[name, authority, date, isPrivate]]);
    return saveCollection(tables, { collection: name });
  }
  if (authority === old.authority && date === old.date && isPrivate === old.private) return old.id;
  if (!options.collection && old.documents > 0) {
    throw new FactmendError(
      'invalid-input',
      'Authority, date and privacy belong to a whole collection. Name a new collection (--collection) for these files, ' +
        `or name "${name}" to change them for all that it holds.`,
    );
  }
  const sql = 'UPDATE collections SET authority = ?, date = ?, private = ?, revision = ? WHERE id = ?';
  await tables.run(sql, authority, date, isPrivate, newRevision(), old.id);
  return old.id;
}
