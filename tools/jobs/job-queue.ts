import type { Item, ItemKey, JobLine, JobQueue } from '../../domain/jobs.ts';
import { deleteJob, finishedAt, lockJob } from './end-job.ts';
import { type JobDatabase, LEASE_MS } from './job-database.ts';

type ItemRow = Pick<Item, 'task' | 'deaths' | 'failures'> &
  JobLine & { listed: number; tenant: string; evidence: string | null };

/** An item that has seen this many workers die waits each time, so that others get done between two deaths. */
const PAUSE = { afterDeaths: 10, ms: 30_000 };

const ITEM = 'job = $1 AND place = $2';

export function createJobQueue(database: JobDatabase): JobQueue {
  const { now } = database;
  const leaseEnd = `${now} + ${LEASE_MS}`;

  const claim = ({ job, position }: ItemKey, holder: string) =>
    database.transaction(async (sql): Promise<Item | undefined> => {
      const free = `${ITEM} AND holder IS NULL AND due <= ${now}`;
      const isMine = await sql.run(
        `UPDATE job_items SET holder = $3, lease = ${leaseEnd} WHERE ${free}`,
        ...[job, position, holder],
      );
      if (!isMine) return undefined;
      const [row] = await sql.all<ItemRow>(
        `SELECT tenant, task, evidence, deaths, failures, number, listed, text
        FROM job_items JOIN job_requests USING (job, place) JOIN jobs ON jobs.id = job WHERE ${ITEM}`,
        job,
        position,
      );
      const { tenant, evidence, number, listed, text, ...rest } = row as ItemRow;
      const owner = { tenant: tenant || undefined, evidence: evidence ? JSON.parse(evidence) : undefined };
      return { job, position, holder, line: { number, text, ...(listed && { isListed: true }) }, ...owner, ...rest };
    });

  const free = ({ job, position, holder }: ItemKey & { holder: string }, changes: string, condition = 'true') =>
    database.transaction(async (sql) => {
      const freed = await sql.run(
        `UPDATE job_items SET holder = NULL, ${changes} WHERE ${ITEM} AND holder = $3 AND ${condition}`,
        ...[job, position, holder],
      );
      if (freed) await database.enqueue(sql, job, position);
      return freed;
    });

  async function takeBackLost(): Promise<number> {
    const lost = await database.all<ItemKey & { holder: string }>(
      `SELECT job, place AS position, holder FROM job_items WHERE holder IS NOT NULL AND lease < ${now}`,
    );
    const due = `${now} + CASE WHEN deaths < ${PAUSE.afterDeaths} THEN 0 ELSE ${PAUSE.ms} END`;
    let count = 0;
    for (const item of lost) count += await free(item, `deaths = deaths + 1, due = ${due}`, `lease < ${now}`);
    return count;
  }

  async function deleteExpired(): Promise<void> {
    const expired = await database.all<{ id: string; total: number }>(
      `SELECT id, total FROM jobs WHERE expires <= ${now} LIMIT 1000`,
    );
    // The rest wait for the next sweep, since leases are renewed between two.
    const until = Date.now() + LEASE_MS / 6;
    for (const job of expired) {
      if (Date.now() > until) break;
      await deleteJob(database, job);
    }
    await database.erase();
  }

  return {
    consume: (slots, work, signal) =>
      database.dispatch(
        slots,
        async (key, holder) => {
          const item = await claim(key, holder);
          if (item) await work(item);
          return item !== undefined;
        },
        signal,
      ),

    // Whoever holds it by now: this worker is at work on it too, and its result is as good as any.
    renew: async ({ job, position }) =>
      (await database.run(`UPDATE job_items SET lease = ${leaseEnd} WHERE ${ITEM}`, job, position)) > 0,

    finish: ({ job, position }, { outcome, kind, fingerprint }) =>
      database.transaction(async (sql) => {
        if (!(await lockJob(sql, job))) return false;
        // Of all who try, one deletes the item.
        if (!(await sql.run(`DELETE FROM job_items WHERE ${ITEM}`, job, position))) return false;
        await sql.run('INSERT INTO job_results (job, place, outcome) VALUES ($1, $2, $3)', job, position, outcome);
        const [row] = await sql.all<{ fingerprints: string }>('SELECT fingerprints FROM jobs WHERE id = $1', job);
        const fingerprints = new Set([...JSON.parse(row?.fingerprints ?? '[]'), fingerprint]);
        await sql.run(
          `UPDATE jobs SET done = done + 1, failed = failed + $2, unchecked = unchecked + $3, fingerprints = $4,
            finished = ${finishedAt(now)}, expires = ${now} + keep
          WHERE id = $1`,
          ...[job, Number(kind === 'failed'), Number(kind === 'unchecked'), JSON.stringify([...fingerprints])],
        );
        return true;
      }),

    async release(item, retryMs) {
      const retry = retryMs === undefined ? '' : ` + ${Math.round(retryMs)}, failures = failures + 1`;
      await free(item, `due = ${now}${retry}`);
    },

    async sweep() {
      if (database.isUnused()) return 0;
      const count = await takeBackLost();
      await database.tidy();
      await deleteExpired();
      return count;
    },
  };
}
