import type { Database } from './database.ts';
import { openStore } from './store.ts';
import { inDialect, type Sql, type TableStore, type Tables, type TablesKind, type Value } from './tables.ts';

export function openSqliteTables(path: string, kind: TablesKind): TableStore {
  const store = openStore(path, kind);
  return {
    read: (work, signal) => store.read((database) => work(toTables(database)), signal),
    write: (work, options) => store.write((database) => work(toTables(database)), options),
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

function toTables(database: Database): Tables {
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
    begin: async () => database.exec('BEGIN IMMEDIATE'),
    commit: async () => database.exec('COMMIT'),
    rollBack: async () => database.rollBack(),
  };
}
