import { inSlices, type JobDatabase, type Sql, type Value } from './job-database.ts';

/** What follows the id in the outcome of a request that was never finished. */
const CANCELLED = `,"error":${JSON.stringify({ code: 'cancelled', message: 'The job was cancelled.' })}}`;

const SLICE = 'job = $1 AND place >= $2 AND place < $3';

/** A job, if the condition `where` holds of it. The `values` of that start at $2. */
interface Which {
  id: string;
  where: string;
  values?: Value[];
}

/** Locks the job before any of its items, as a worker that finishes one does. False when it is not there. */
function end(database: JobDatabase, which: Which, clear: (sql: Sql, total: number) => Promise<unknown>) {
  const { id, where, values = [] } = which;
  return database.transaction(async (sql) => {
    if (!(await sql.run(`UPDATE jobs SET done = done WHERE id = $1 AND ${where}`, id, ...values))) return false;
    const [job] = await sql.all<{ total: number; finished: number | null }>(
      'SELECT total, finished FROM jobs WHERE id = $1',
      id,
    );
    await clear(sql, job?.total ?? 0);
    if (job?.finished === null) await database.dequeue(sql, id);
    return true;
  });
}

export function cancelJob(database: JobDatabase, { id, where, values = [] }: Which): Promise<boolean> {
  return end(database, { id, where: `${where} AND finished IS NULL`, values }, async (sql, total) => {
    await inSlices(total, async (from, to) => {
      await sql.run(
        `INSERT INTO job_results (job, place, outcome)
        SELECT job, place, '{"id":' || id || $4 FROM job_requests WHERE ${SLICE}`,
        ...[id, from, to, CANCELLED],
      );
      await sql.run(`DELETE FROM job_items WHERE ${SLICE}`, id, from, to);
    });
    await sql.run(`UPDATE jobs SET finished = ${database.now} WHERE id = $1`, id);
  });
}

export function deleteJob(database: JobDatabase, which: Which): Promise<boolean> {
  return end(database, which, async (sql, total) => {
    await inSlices(total, async (from, to) => {
      for (const table of ['job_items', 'job_results'])
        await sql.run(`DELETE FROM ${table} WHERE ${SLICE}`, which.id, from, to);
    });
    await sql.run('DELETE FROM jobs WHERE id = $1', which.id);
  });
}
