import { inSlices, type JobDatabase, type Sql } from './job-database.ts';

/** What follows the id in the outcome of a request that was never finished. */
const CANCELLED = `,"error":${JSON.stringify({ code: 'cancelled', message: 'The job was cancelled.' })}}`;

const SLICE = 'job = $1 AND place >= $2 AND place < $3';

type Ending = { id: string; total: number };
type Slice = [job: string, from: number, to: number];

/** Whatever changes a job's items locks the job first. False when it is gone. */
export const lockJob = async (sql: Sql, id: string) =>
  (await sql.run('UPDATE jobs SET done = done WHERE id = $1', id)) > 0;

/** SQL for when the job $1 finished: the moment that its last item went. */
export const finishedAt = (now: string) =>
  `coalesce(finished, CASE WHEN NOT EXISTS (SELECT 1 FROM job_items WHERE job = $1) THEN ${now} END)`;

/** Each slice is committed by itself, since one commit of a large job would hold SQLite's thread for a second. */
async function clear(database: JobDatabase, { id, total }: Ending, work: (sql: Sql, slice: Slice) => Promise<unknown>) {
  await inSlices(total, (from, to) =>
    database.transaction(async (sql) => void ((await lockJob(sql, id)) && (await work(sql, [id, from, to])))),
  );
  await database.dequeue(id);
}

/** If it is cut short, the requests that it has not reached are worked on, and the job still ends. */
export function cancelJob(database: JobDatabase, job: Ending): Promise<void> {
  return clear(database, job, async (sql, slice) => {
    await sql.run(
      `INSERT INTO job_results (job, place, outcome)
      SELECT job, place, '{"id":' || id || $4 FROM job_requests WHERE ${SLICE}`,
      ...slice,
      CANCELLED,
    );
    await sql.run(`DELETE FROM job_items WHERE ${SLICE}`, ...slice);
    await sql.run(`UPDATE jobs SET finished = ${finishedAt(database.now)} WHERE id = $1`, job.id);
  });
}

/** It expires first, and for good, so if this is cut short a sweep does the rest. */
export async function deleteJob(database: JobDatabase, job: Ending): Promise<void> {
  await database.run('UPDATE jobs SET expires = 0, keep = 0 WHERE id = $1', job.id);
  await clear(database, job, async (sql, slice) => {
    for (const table of ['job_items', 'job_results']) await sql.run(`DELETE FROM ${table} WHERE ${SLICE}`, ...slice);
  });
  await database.run('DELETE FROM jobs WHERE id = $1', job.id);
}
