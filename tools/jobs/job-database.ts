import { setImmediate } from 'node:timers/promises';
import type { ItemKey } from '../../domain/jobs.ts';

export type Value = string | number | null;

/** Statements that SQLite and PostgreSQL both take, with the parameters $1, $2 and so on. */
export interface Sql {
  all<Row>(statement: string, ...values: Value[]): Promise<Row[]>;
  /** Gives how many rows it changed. */
  run(statement: string, ...values: Value[]): Promise<number>;
}

/** Leases the item to `holder` and works on it; false when it was not free. */
export type Take = (key: ItemKey, holder: string) => Promise<boolean>;

/** All that the two back ends do differently. The rules of jobs are written once, on top of it. */
export interface JobDatabase extends Sql {
  /** SQL for the time in milliseconds, on the one clock that all workers share. */
  now: string;
  /** Transactions with the same `lock` take turns. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>, lock?: string): Promise<Result>;
  /** Called in each transaction that leaves items free: all of a job's, or the one at `position`. */
  enqueue(sql: Sql, job: string, position?: number): Promise<void>;
  /** Called once a job has no items left, to spare the workers its offers. */
  dequeue(job: string): Promise<void>;
  /** Offers free items in the order of their turns, those that are tried again first. */
  dispatch(slots: number, take: Take, signal: AbortSignal): Promise<void>;
  /** Clears deleted text out of the files, as far as the back end can. */
  erase(): Promise<void>;
  /** Clears what lost workers have left behind. */
  tidy(): Promise<void>;
  /** Whether there is nothing to sweep, so that a server that gets no job makes no file. */
  isUnused(): boolean;
  close(): Promise<void>;
}

const ROWS_AT_ONCE = 100;

/** Goes through a job's places a few at a time: SQLite works on this thread, which other requests need too. */
export async function inSlices(total: number, work: (from: number, to: number) => Promise<void>): Promise<void> {
  for (let from = 0; from < total; from += ROWS_AT_ONCE) {
    await work(from, from + ROWS_AT_ONCE);
    await setImmediate();
  }
}

/** How long a worker may be silent before its items go to another. */
export const LEASE_MS = 6000;

/**
 * An item's row is small, since it is rewritten every second; its text lies beside it, and goes with it when the
 * result comes. `due` is 0 until an item is given back. `wide` holds whole numbers of 53 bits, and `beforeText` is
 * put ahead of the columns with users' text.
 */
export const createTables = ({ wide, beforeText = '' }: { wide: string; beforeText?: string }) => `
  CREATE TABLE jobs (
    id TEXT PRIMARY KEY, tenant TEXT NOT NULL, task TEXT NOT NULL, evidence TEXT, key TEXT, digest TEXT,
    total INTEGER NOT NULL, bytes ${wide} NOT NULL, done INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0, unchecked INTEGER NOT NULL DEFAULT 0, fingerprints TEXT NOT NULL DEFAULT '[]',
    created ${wide} NOT NULL, finished ${wide}, keep ${wide} NOT NULL, expires ${wide} NOT NULL,
    UNIQUE (tenant, key));
  CREATE INDEX jobs_by_tenant ON jobs (tenant, id);
  CREATE INDEX jobs_waiting ON jobs (tenant) WHERE finished IS NULL;
  CREATE INDEX jobs_by_expiry ON jobs (expires);
  CREATE TABLE job_items (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE, place INTEGER NOT NULL, turn ${wide} NOT NULL,
    due ${wide} NOT NULL DEFAULT 0, holder TEXT, lease ${wide},
    deaths INTEGER NOT NULL DEFAULT 0, failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, place));
  CREATE INDEX job_items_free ON job_items (due, turn) WHERE holder IS NULL;
  CREATE INDEX job_items_held ON job_items (holder) WHERE holder IS NOT NULL;
  CREATE TABLE job_requests (
    job TEXT NOT NULL, place INTEGER NOT NULL, number INTEGER NOT NULL, listed INTEGER NOT NULL,
    ${beforeText} id TEXT NOT NULL, text TEXT,
    PRIMARY KEY (job, place), FOREIGN KEY (job, place) REFERENCES job_items ON DELETE CASCADE);
  CREATE TABLE job_results (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE, place INTEGER NOT NULL, ${beforeText} outcome TEXT NOT NULL,
    PRIMARY KEY (job, place));`;
