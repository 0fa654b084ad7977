import { type Database, stepsLeft } from './database.ts';
import { openStore } from './store.ts';
import { inDialect, type Sql, type TableStore, type Tables, type TablesKind, type Value } from './tables.ts';

export function openSqliteTables(path: string, kind: TablesKind): TableStore {
  const store = openStore(path, kind);
  const tablesOf = (database: Database) => toTables(database, () => stepsLeft(database, path, kind));
  return {
    read: (work, signal) => store.read((database) => work(tablesOf(database)), signal),
    write: (work, options) => store.write((database) => work(tablesOf(database)), options),
    close: store.close,
  };
}

const statements = new Map<string, string>();

function translate(sql: Sql): string {
  const own = inDialect(sql, 'sqlite');
  if (!statements.has(own)) statements.set(own, own.replaceAll('= ANY(?)', 'IN (SELECT value FROM json_each(?))'));
  return statements.get(own) as string;
}

const bound = (values: Value[]) => values.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));

function toTables(database: Database, checkFormat: () => void): Tables {
  return {
    dialect: 'sqlite',
    all: async (sql, ...values) => database.all(translate(sql), ...bound(values)),
    get: async (sql, ...values) => database.get(translate(sql), ...bound(values)),
    run: async (sql, ...values) => void database.run(translate(sql), ...bound(values)),
    async insert(into, rows) {
      const sql = `INSERT INTO ${into} VALUES (${rows[0]?.map(() => '?')})`;
      for (const row of rows) database.run(sql, ...bound(row));
    },
    exec: async (sql) => database.exec(sql),
    async begin() {
      database.exec('BEGIN IMMEDIATE');
      // A later factmend may have migrated the store since the last commit.
      checkFormat();
    },
    commit: async () => database.exec('COMMIT'),
    rollBack: async () => database.rollBack(),
  };
}
