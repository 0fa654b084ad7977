import type { StoreKind } from '../../storage/database.ts';

/** Raise it with any change to the tables, to the terms of a text, or to how a rating is read. */
const VERSION = 2;

/** A fact-check is kept once, for as long as any source holds it. `state` has one row, which every write changes. */
export const FACT_CHECKS: StoreKind = {
  name: 'fact-check store',
  version: VERSION,
  refill: 'add them again with `factmend fact-checks add` or `sync`',
  schema: `
    CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, etag TEXT, updated TEXT NOT NULL);
    CREATE TABLE checks (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL, terms TEXT NOT NULL, space TEXT, vector BLOB
    );
    CREATE TABLE holdings (
      source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
      held INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE, PRIMARY KEY (source, held)
    ) WITHOUT ROWID;
    CREATE INDEX holdings_by_check ON holdings (held);
    CREATE TABLE state (revision TEXT NOT NULL);
    INSERT INTO state VALUES ('');
    PRAGMA user_version = ${VERSION};
  `,
};
