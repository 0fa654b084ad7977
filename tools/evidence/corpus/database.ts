import { renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'libsql';
import { FactmendError, messageOf } from '../../../domain/errors.ts';
import { SCHEMA, SCHEMA_VERSION } from './schema.ts';

type Value = string | number | bigint | Buffer | null;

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

const decoder = new TextDecoder('utf-8', { fatal: true });

/** A file by this name always has its tables, so one without them is known to be damaged. */
export function createDatabase(path: string): void {
  const draft = `${path}.new`;
  for (const file of [draft, `${draft}-journal`, `${path}-wal`, `${path}-shm`]) rmSync(file, { force: true });
  const sqlite = new Sqlite(draft);
  sqlite.exec(`PRAGMA auto_vacuum = INCREMENTAL; BEGIN; ${SCHEMA} COMMIT; PRAGMA journal_mode = WAL`);
  sqlite.close();
  renameSync(draft, path);
}

export function openDatabase(path: string): Database {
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
    sqlite.exec('PRAGMA busy_timeout = 2000; PRAGMA cache_size = -64000; PRAGMA foreign_keys = ON');
    requireVersion(database, path);
    return database;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

function requireVersion(database: Database, path: string): void {
  const version = database.get<{ user_version: number }>('SELECT * FROM pragma_user_version')?.user_version ?? 0;
  if (version < SCHEMA_VERSION) throw damaged(path, 'it lacks its tables');
  if (version === SCHEMA_VERSION) return;
  const cause = `has format ${version}, and this factmend reads format ${SCHEMA_VERSION}`;
  throw unavailable(`The corpus in ${dirname(path)} ${cause}. Upgrade factmend, or choose another FACTMEND_HOME.`);
}

/** Words a failure of the store for its user. */
export function explainFailure(error: unknown, path: string): unknown {
  if (error instanceof FactmendError || !(error instanceof Error) || error.name === 'AbortError') return error;
  const { code = '' } = error as NodeJS.ErrnoException;
  const said = `${code} ${error.message}`;
  if (
    /CORRUPT|NOTADB|INVALID_ENCODED_DATA|BLOB|malformed|not a database|no such (table|column)/.test(said) ||
    error instanceof SyntaxError
  ) {
    return damaged(path, messageOf(error), error);
  }
  const fix = /FULL|IOERR|ENOSPC|EDQUOT/.test(said)
    ? 'Free some disk space, then run the command again; what the corpus held is safe.'
    : "Check the folder's permissions, or choose another FACTMEND_HOME.";
  return unavailable(`Cannot use the corpus in ${dirname(path)}: ${messageOf(error)}. ${fix}`, error);
}

function damaged(path: string, reason: string, cause?: unknown): FactmendError {
  const fix = 'Delete that folder, then add the documents again with `factmend corpus add`.';
  return unavailable(`The corpus in ${dirname(path)} is damaged (${reason}). ${fix}`, cause);
}

function unavailable(message: string, cause?: unknown): FactmendError {
  return new FactmendError('source-unavailable', message, { cause });
}
