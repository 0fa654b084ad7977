import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Logger, runMigrations, runTaskList, type Task, type WorkerEvents } from 'graphile-worker';
import pLimit from 'p-limit';
import type { ItemKey } from '../../domain/jobs.ts';
import { type Component, openPostgres, type Session } from '../storage/postgres.ts';
import { createTables, type JobDatabase, LEASE_MS, type Sql, type Take } from './job-database.ts';

const COMPONENT: Component = {
  name: 'job store',
  schema: 'factmend_jobs',
  migrations: [createTables({ wide: 'DOUBLE PRECISION' })],
};

/** Not graphile-worker's usual schema: another program's workers in this database must not be taken for lost. */
const QUEUE = 'factmend_queue';
const NOW = 'floor(extract(epoch FROM statement_timestamp()) * 1000)::float8';
const POLL_MS = 1000;
/** A large job takes a while to insert, and the pool's other connections are needed meanwhile. */
const LOCKS_AT_ONCE = 3;

/**
 * Each free item has a job in graphile-worker, its ticket, which holds only the item's key. A ticket that finds its
 * item taken or finished does nothing, so spare ones are harmless, and whatever frees an item adds one.
 */
export function openPostgresJobs(url: string, onError: (error: unknown) => void): JobDatabase {
  const postgres = openPostgres(url);
  const fewAtATime = pLimit(LOCKS_AT_ONCE);
  // It sees only tickets and the database's own errors, never a request.
  const logger = new Logger(() => (level, _, meta) => {
    const error = meta?.error ?? meta?.fatalError;
    if (String(level) === 'error' && error) onError(postgres.explain(error));
  });
  const shared = async () => ({ pgPool: await postgres.pool(), schema: QUEUE, logger });

  let migrating: Promise<void> | undefined;
  function migrate(): Promise<void> {
    migrating ??= postgres
      .migrate(COMPONENT)
      .then(async () => runMigrations(await shared()))
      .catch((error) => {
        migrating = undefined;
        throw postgres.explain(error);
      });
    return migrating;
  }

  const pooled = asSql({ query: (sql, values) => migrate().then(() => postgres.query(String(sql), values)) });

  /** graphile-worker hands out the earliest `run_at` first, so a turn is written as a time long past. */
  async function enqueue(sql: Sql, job: string, position?: number): Promise<void> {
    await sql.all(
      `SELECT count(*) FROM ${QUEUE}.add_jobs(ARRAY(
        SELECT ROW('item', json_build_object('job', job, 'position', place), NULL,
          to_timestamp(CASE WHEN due = 0 THEN turn / 1e6 ELSE due / 1e3 END), 32767, NULL,
          CASE WHEN due = 0 THEN 1 ELSE 0 END, ARRAY[job])::${QUEUE}.job_spec
        FROM job_items WHERE job = $1 AND ($2::int IS NULL OR place = $2) AND holder IS NULL))`,
      job,
      position ?? null,
    );
  }

  /** A free item that could not be taken is not due yet, and is left with a ticket for then. */
  async function redeem(key: ItemKey, holder: string, take: Take): Promise<void> {
    if (await take(key, holder)) return;
    const free = 'SELECT 1 FROM job_items WHERE job = $1 AND place = $2 AND holder IS NULL';
    if ((await pooled.all(free, key.job, key.position)).length) await enqueue(pooled, key.job, key.position);
  }

  /** Ends when the signal fires, or when the pool gives up, as it does if the database goes at a bad moment. */
  async function runPool(concurrency: number, take: Take, signal: AbortSignal): Promise<void> {
    await pooled.all('SELECT 1');
    const running = new Set<Promise<void>>();
    const item: Task = async (key, { job }) => {
      const work = redeem(key as ItemKey, String(job.locked_by), take);
      running.add(work);
      await work.finally(() => running.delete(work));
    };
    const events = new EventEmitter();
    const options = await shared();
    const pool = runTaskList(
      {
        ...options,
        events: events as WorkerEvents,
        concurrency,
        pollInterval: POLL_MS,
        noHandleSignals: true,
        // Unbatched, its failure to mark a ticket done is an unhandled rejection, which ends the process.
        preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
      },
      { item },
      options.pgPool,
    );
    const ended = pool.promise.catch(() => {});
    // A pool whose first look for work failed remembers that failure for good.
    const failedToStart = new Promise((resolve) => {
      events.on('worker:getJob:error', resolve);
      for (const name of ['worker:getJob:empty', 'job:start']) {
        events.once(name, () => events.off('worker:getJob:error', resolve));
      }
    });
    const givenUp = once(events, 'pool:gracefulShutdown', { signal }).then(
      () => 'given up',
      () => {},
    );
    if ((await Promise.race([givenUp, failedToStart])) !== 'given up') {
      Promise.resolve(pool.gracefulShutdown()).catch(() => {});
    }
    do {
      await Promise.allSettled(running);
      // After a failure it may never report its end.
      await Promise.race([ended, setTimeout(POLL_MS, undefined, { ref: !signal.aborted })]);
    } while (running.size);
  }

  let tidied = 0;
  return {
    now: NOW,
    ...pooled,
    async transaction(work, lock) {
      await migrate();
      const run = () =>
        postgres.transaction(async (session) => {
          if (lock) await session.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [lock]);
          return work(asSql(session));
        });
      return lock ? fewAtATime(run) : run();
    },
    enqueue,
    async dequeue(job) {
      await pooled.all(
        `SELECT count(*) FROM ${QUEUE}.complete_jobs(ARRAY(SELECT id FROM ${QUEUE}.jobs WHERE flags ? $1))`,
        job,
      );
    },
    async dispatch(slots, take, signal) {
      while (!signal.aborted) {
        await runPool(slots, take, signal).catch((error) => {
          onError(error);
          return setTimeout(POLL_MS);
        });
      }
    },
    erase: async () => {},

    /** graphile-worker would keep a dead pool's tickets for four hours. A live one with an old ticket holds an item. */
    async tidy() {
      if (Date.now() - tidied < LEASE_MS / 2) return;
      tidied = Date.now();
      await pooled.all(
        `SELECT ${QUEUE}.force_unlock_workers(array_agg(DISTINCT locked_by)) FROM ${QUEUE}.jobs
        WHERE locked_at < now() - interval '${LEASE_MS} ms'
          AND locked_by NOT IN (SELECT holder FROM job_items WHERE holder IS NOT NULL)
        HAVING count(*) > 0`,
      );
    },
    isUnused: () => false,
    close: postgres.close,
  };
}

function asSql(session: Session): Sql {
  const all: Sql['all'] = (statement, ...values) =>
    session.query(statement.replace(/\b(FROM|JOIN|INTO|UPDATE) (?=jobs\b|job_)/g, `$1 ${COMPONENT.schema}.`), values);
  return { all, run: async (statement, ...values) => (await all(`${statement} RETURNING 1`, ...values)).length };
}
