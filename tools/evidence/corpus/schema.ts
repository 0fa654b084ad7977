import type { TablesKind } from '../../storage/tables.ts';
import { POSTGRES_STEPS } from './postgres-schema.ts';

/**
 * A document's chunks have consecutive ids, which are also their rows in `terms`. That table keeps neither text nor
 * positions, only which chunks hold a term. A redirect is a document with a `target` and no chunks.
 */
const SCHEMA = `
  CREATE TABLE collections (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, authority REAL NOT NULL, date TEXT, private INTEGER NOT NULL,
    documents INTEGER NOT NULL DEFAULT 0, passages INTEGER NOT NULL DEFAULT 0, chunks INTEGER NOT NULL DEFAULT 0,
    revision TEXT NOT NULL DEFAULT ''
  );
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, collection INTEGER NOT NULL REFERENCES collections, path TEXT NOT NULL, name TEXT NOT NULL,
    stamp TEXT, reading INTEGER NOT NULL, UNIQUE (collection, path)
  );
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files, hash BLOB NOT NULL, reading INTEGER NOT NULL,
    place TEXT NOT NULL, title TEXT, target TEXT, origin TEXT NOT NULL, language TEXT NOT NULL,
    first INTEGER NOT NULL, chunks INTEGER NOT NULL, passages INTEGER NOT NULL, UNIQUE (file, hash)
  );
  CREATE INDEX documents_by_title ON documents (title) WHERE target IS NULL;
  CREATE INDEX documents_by_target ON documents (target) WHERE target IS NOT NULL;
  CREATE TABLE names (
    key TEXT NOT NULL, document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, PRIMARY KEY (key, document)
  ) WITHOUT ROWID;
  CREATE INDEX names_by_document ON names (document);
  CREATE TABLE chunks (id INTEGER PRIMARY KEY, document INTEGER NOT NULL, position INTEGER NOT NULL, body TEXT NOT NULL);
  CREATE VIRTUAL TABLE terms USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '.,:_'"
  );
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab (terms, row);
`;

/** Add a step to both back ends with any change to the tables, or to the terms and names that a text is indexed under. */
export const CORPUS: TablesKind = {
  id: 'corpus',
  name: 'corpus',
  migrations: [SCHEMA],
  postgres: POSTGRES_STEPS,
  refill: 'add the documents again with `factmend corpus add`',
};
