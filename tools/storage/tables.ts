import type { StoreKind } from './database.ts';

export type Dialect = 'sqlite' | 'postgres';
export type Value = string | number | Buffer | null | string[] | number[];

/**
 * Written once where both back ends can read it. `?` takes a value, and `= ANY(?)` a list. `CROSS JOIN … ON` is a join
 * in the order written.
 */
export type Sql = string | Record<Dialect, string>;

/** A store's tables, on SQLite or on PostgreSQL. */
export interface Tables {
  dialect: Dialect;
  all<Row>(sql: Sql, ...values: Value[]): Promise<Row[]>;
  get<Row>(sql: Sql, ...values: Value[]): Promise<Row | undefined>;
  run(sql: Sql, ...values: Value[]): Promise<void>;
  /** `into` is a table with its columns: "names (key, document)". */
  insert(into: string, rows: Value[][]): Promise<void>;
  /** Any number of statements that take no values. */
  exec(sql: string): Promise<void>;
  begin(): Promise<void>;
  commit(): Promise<void>;
  /** Undoes what is not committed. */
  rollBack(): Promise<void>;
}

export interface WriteOptions {
  signal?: AbortSignal | undefined;
  /** Called while another writer has the store. */
  onWait?: () => void;
}

/** Readers see the last commit and never wait for a writer. Writers take turns, and a killed one frees its turn. */
export interface TableStore {
  /** Runs `work` on one state of the store; undefined when there is no store. */
  read<Result>(work: (tables: Tables) => Promise<Result>, signal?: AbortSignal): Promise<Result | undefined>;
  /** Creates the store if need be. What `work` does not commit is undone. */
  write<Result>(work: (tables: Tables) => Promise<Result>, options?: WriteOptions): Promise<Result>;
  close(): Promise<void>;
}

/** A store on both back ends. */
export interface TablesKind extends StoreKind {
  /** Names its folder, its file and its schema. */
  id: string;
  /** As `migrations` is for SQLite. */
  postgres: readonly string[];
}

export function inDialect(sql: Sql, dialect: Dialect): string {
  return typeof sql === 'string' ? sql : sql[dialect];
}

/** PostgreSQL holds neither NUL nor half of a surrogate pair. */
export function toStorable(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, '\uFFFD');
}
