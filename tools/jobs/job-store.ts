import { JOB_LIMITS, type Job, type JobSettings, type JobStore, type Tenant } from '../../domain/jobs.ts';
import { cancelJob, deleteJob } from './end-job.ts';
import { insertJob } from './insert-job.ts';
import type { JobDatabase, Sql, Value } from './job-database.ts';

type JobRow = Pick<Job, 'id' | 'task' | 'total' | 'done' | 'failed' | 'unchecked'> & {
  fingerprints: string;
  created: number;
  finished: number | null;
  expires: number;
  started: number;
};

export function createJobStore(database: JobDatabase, settings: JobSettings): JobStore {
  const { now } = database;

  async function select(sql: Sql, tenant: Tenant, rest: string, ...values: Value[]): Promise<Job[]> {
    const rows = await sql.all<JobRow>(
      `SELECT id, task, total, done, failed, unchecked, fingerprints, created, finished, expires,
        CASE WHEN done > 0 OR id IN (SELECT job FROM job_items WHERE holder IS NOT NULL) THEN 1 ELSE 0 END AS started
      FROM jobs WHERE tenant = $1 AND expires > ${now} AND ${rest}`,
      tenant ?? '',
      ...values,
    );
    return rows.map(toJob);
  }
  const find = async (sql: Sql, tenant: Tenant, id: string) => (await select(sql, tenant, 'id = $2', id))[0];

  return {
    submit: (tenant, submission) =>
      database.transaction(
        async (sql) => {
          const { id, isNew } = await insertJob(sql, { now, tenant: tenant ?? '', submission, settings });
          if (isNew) await database.enqueue(sql, id);
          return { job: (await find(sql, tenant, id)) as Job, isNew };
        },
        `jobs of ${tenant ?? ''}`,
      ),

    // "g" sorts after every id.
    list: (tenant, { before = 'g', limit }) =>
      select(database, tenant, 'id < $2 ORDER BY id DESC LIMIT $3', before, limit),

    get: (tenant, id) => find(database, tenant, id),

    async countWaiting() {
      if (database.isUnused()) return 0;
      const [sum] = await database.all<{ count: unknown }>(
        'SELECT sum(total - done) AS count FROM jobs WHERE finished IS NULL',
      );
      return Number(sum?.count);
    },

    async results(tenant, id, { from, limit }) {
      const job = await find(database, tenant, id);
      if (!job) return undefined;
      if (from >= job.total) return { outcomes: [], next: null };
      const select = <Row>(columns: string, count: number) =>
        database.all<Row>(
          `SELECT ${columns} FROM job_results WHERE job = $1 AND place >= $2 AND place < $3 ORDER BY place`,
          id,
          from,
          from + count,
        );
      let [count, bytes] = [0, 0];
      for (const row of await select<{ place: number; size: number }>('place, octet_length(outcome) AS size', limit)) {
        bytes += row.size;
        if (row.place !== from + count || (count > 0 && bytes > JOB_LIMITS.pageBytes)) break;
        count++;
      }
      if (!count) return { outcomes: [], next: from };
      const outcomes = (await select<{ outcome: string }>('outcome', count)).map(({ outcome }) => outcome);
      const next = from + outcomes.length;
      return { outcomes, next: next < job.total ? next : null };
    },

    async cancel(tenant, id) {
      const job = await find(database, tenant, id);
      if (job?.finishedAt !== null) return job;
      await cancelJob(database, job);
      return find(database, tenant, id);
    },

    async delete(tenant, id) {
      const job = await find(database, tenant, id);
      if (!job) return false;
      await deleteJob(database, job);
      await database.erase();
      return true;
    },
  };
}

function toJob({ id, task, fingerprints, created, finished, expires, started, ...counts }: JobRow): Job {
  const ending = counts.done === counts.total ? 'completed' : 'cancelled';
  const stage = started ? 'running' : 'queued';
  return {
    id,
    task,
    status: finished === null ? stage : ending,
    ...counts,
    fingerprints: JSON.parse(fingerprints),
    createdAt: new Date(created).toISOString(),
    finishedAt: finished === null ? null : new Date(finished).toISOString(),
    expiresAt: new Date(expires).toISOString(),
  };
}
