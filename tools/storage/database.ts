import { renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'libsql';
import { FactmendError, messageOf } from '../../domain/errors.ts';

type Value = string | number | bigint | Buffer | null;

/** What a store's file holds. */
export interface StoreKind {
  /** As it follows "the": "corpus". */
  name: string;
  /** The SQL from each format to the next, starting from nothing. Only ever append. */
  migrations: readonly string[];
  /** How to fill it again, as it follows "then". */
  refill: string;
}

export interface Database {
  all<Row>(sql: string, ...values: Value[]): Row[];
  get<Row>(sql: string, ...values: Value[]): Row | undefined;
  /** Gives the id of the row that was inserted last. */
  run(sql: string, ...values: Value[]): number;
  exec(sql: string): void;
  /** Undoes what is not committed. */
  rollBack(): void;
  close(): void;
}

const BUSY_MS = 2000;
const MIGRATION_MS = 600_000;

const decoder = new TextDecoder('utf-8', { fatal: true });

/** A file by this name always has its tables, so one without them is known to be damaged. */
export function createDatabase(path: string, { migrations }: StoreKind): void {
  const draft = `${path}.new`;
  for (const file of [draft, `${draft}-journal`, `${path}-wal`, `${path}-shm`]) rmSync(file, { force: true });
  const sqlite = new Sqlite(draft);
  const schema = `${migrations.join(';')}; PRAGMA user_version = ${migrations.length};`;
  sqlite.exec(`PRAGMA auto_vacuum = INCREMENTAL; BEGIN; ${schema} COMMIT; PRAGMA journal_mode = WAL`);
  sqlite.close();
  renameSync(draft, path);
}

export function openDatabase(path: string, kind: StoreKind): Database {
  const sqlite = new Sqlite(path);
  const statements = new Map<string, Sqlite.Statement<unknown[]>>();
  const prepared = (sql: string, rewrite = (same: string) => same) => {
    const statement = statements.get(sql) ?? sqlite.prepare(rewrite(sql));
    statements.set(sql, statement);
    return statement;
  };
  // libsql binds every number as a float, which the full-text index will not take for a row's id.
  const bound = (values: Value[]) => values.map((value) => (Number.isInteger(value) ? BigInt(value as number) : value));
  // It also aborts the process on a text that is not UTF-8, as a damaged file has. So rows come as the bytes of JSON.
  const asBytes = (sql: string) => {
    const fields = sqlite
      .prepare(sql)
      .columns()
      .map(({ name }) => `'${name}', "${name}"`);
    return `SELECT CAST(json_group_array(json_object(${fields})) AS BLOB) AS bytes FROM (${sql})`;
  };
  const all = <Row>(sql: string, ...values: Value[]): Row[] =>
    JSON.parse(decoder.decode((prepared(sql, asBytes).get(bound(values)) as { bytes: Buffer }).bytes));

  const database: Database = {
    all,
    get: <Row>(sql: string, ...values: Value[]) => all<Row>(sql, ...values)[0],
    run(sql, ...values) {
      return Number(prepared(sql).run(bound(values)).lastInsertRowid);
    },
    exec: (sql) => void sqlite.exec(sql),
    rollBack: () => void (sqlite.inTransaction && sqlite.exec('ROLLBACK')),
    close: () => void sqlite.close(),
  };
  try {
    sqlite.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA cache_size = -64000; PRAGMA foreign_keys = ON`);
    migrate(database, path, kind);
    return database;
  } catch (error) {
    database.rollBack();
    sqlite.close();
    throw error;
  }
}

/** All steps or none. Of several processes, the first takes them and the others wait. */
function migrate(database: Database, path: string, kind: StoreKind): void {
  if (!stepsLeft(database, path, kind).length) return;
  database.exec(`PRAGMA busy_timeout = ${MIGRATION_MS}; BEGIN IMMEDIATE; PRAGMA busy_timeout = ${BUSY_MS}`);
  for (const step of stepsLeft(database, path, kind)) database.exec(step);
  database.exec(`PRAGMA user_version = ${kind.migrations.length}; COMMIT`);
}

/** It refuses a store that a later factmend has migrated. */
export function stepsLeft(database: Database, path: string, kind: StoreKind): readonly string[] {
  const { migrations } = kind;
  const version = database.get<{ user_version: number }>('SELECT * FROM pragma_user_version')?.user_version ?? 0;
  if (version < 1) throw damaged(path, kind, 'it lacks its tables');
  if (version <= migrations.length) return migrations.slice(version);
  const cause = `has format ${version}, and this factmend reads format ${migrations.length}`;
  throw unavailable(
    `The ${kind.name} in ${dirname(path)} ${cause}. Upgrade factmend, or choose another FACTMEND_HOME.`,
  );
}

/** Words a failure of the store for its user. */
export function explainFailure(error: unknown, path: string, kind: StoreKind): unknown {
  if (error instanceof FactmendError || !(error instanceof Error) || error.name === 'AbortError') return error;
  const { code = '' } = error as NodeJS.ErrnoException;
  const said = `${code} ${error.message}`;
  if (
    /CORRUPT|NOTADB|INVALID_ENCODED_DATA|BLOB|malformed|not a database|no such (table|column)/.test(said) ||
    error instanceof SyntaxError
  ) {
    return damaged(path, kind, messageOf(error), error);
  }
  const fix = /FULL|IOERR|ENOSPC|EDQUOT/.test(said)
    ? `Free some disk space, then run the command again; what the ${kind.name} held is safe.`
    : "Check the folder's permissions, or choose another FACTMEND_HOME.";
  return unavailable(`Cannot use the ${kind.name} in ${dirname(path)}: ${messageOf(error)}. ${fix}`, error);
}

function damaged(path: string, { name, refill }: StoreKind, reason: string, cause?: unknown): FactmendError {
  const fix = `Delete that folder, then ${refill}.`;
  return unavailable(`The ${name} in ${dirname(path)} is damaged (${reason}). ${fix}`, cause);
}

function unavailable(message: string, cause?: unknown): FactmendError {
  return new FactmendError('source-unavailable', message, { cause });
}
