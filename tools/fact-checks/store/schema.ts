import { STATE } from '../../storage/revision.ts';
import type { TablesKind } from '../../storage/tables.ts';

const HOLDINGS = `
  source BIGINT NOT NULL REFERENCES sources ON DELETE CASCADE,
  held BIGINT NOT NULL REFERENCES checks ON DELETE CASCADE, PRIMARY KEY (source, held)`;

/**
 * A fact-check is kept once, for as long as any source holds it. Add a step to both back ends with any change to the
 * tables, to the terms of a text, or to how a rating is read.
 */
export const FACT_CHECKS: TablesKind = {
  id: 'fact-checks',
  name: 'fact-check store',
  refill: 'add them again with `factmend fact-checks add` or `sync`',
  migrations: [
    `CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, etag TEXT, updated TEXT NOT NULL);
    CREATE TABLE checks (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL, terms TEXT NOT NULL, space TEXT, vector BLOB
    );
    CREATE TABLE holdings (${HOLDINGS}) WITHOUT ROWID;
    CREATE INDEX holdings_by_check ON holdings (held);
    ${STATE}`,
  ],
  postgres: [
    `CREATE EXTENSION IF NOT EXISTS vector SCHEMA public;
    CREATE TABLE sources (id BIGSERIAL PRIMARY KEY, name TEXT COLLATE "C" NOT NULL UNIQUE, etag TEXT, updated TEXT NOT NULL);
    CREATE TABLE checks (
      id BIGINT PRIMARY KEY, key TEXT NOT NULL UNIQUE, body JSON NOT NULL, terms TEXT NOT NULL, space TEXT, vector vector
    );
    CREATE TABLE holdings (${HOLDINGS});
    CREATE INDEX holdings_by_check ON holdings (held);
    ${STATE}`,
  ],
};

/** Bytes in SQLite, and the same numbers as pgvector's type in PostgreSQL. */
export const VECTORS = {
  sqlite: {
    column: 'hex(vector)',
    encode: (vector: Int8Array) => Buffer.from(vector.buffer),
    decode: (text: string) => new Int8Array(Buffer.from(text, 'hex')),
  },
  postgres: {
    column: 'vector',
    encode: (vector: Int8Array) => `[${vector}]`,
    decode: (text: string) => new Int8Array(JSON.parse(text)),
  },
};
