import { createHash, randomBytes } from 'node:crypto';
import { FactmendError } from '../../domain/errors.ts';
import { JOB_LIMITS, type JobSettings, type Submission } from '../../domain/jobs.ts';
import { hashOf } from '../storage/hash.ts';
import { inSlices, type Sql, type Value } from './job-database.ts';

interface Insertion {
  now: string;
  tenant: string;
  submission: Submission;
  settings: JobSettings;
}

type Backlog = Record<'jobs' | 'requests' | 'bytes', number>;

/** Runs in a transaction that holds the tenant's lock. */
export async function insertJob(sql: Sql, { now, tenant, submission, settings }: Insertion) {
  const { task, evidence, lines, idempotencyKey } = submission;
  const [key, digest] = idempotencyKey === undefined ? [null, null] : [hashOf(idempotencyKey), digestOf(submission)];
  if (key) {
    await sql.run(`UPDATE jobs SET key = NULL WHERE tenant = $1 AND key = $2 AND expires <= ${now}`, tenant, key);
    const [earlier] = await sql.all<{ id: string; digest: string }>(
      'SELECT id, digest FROM jobs WHERE tenant = $1 AND key = $2',
      tenant,
      key,
    );
    if (earlier?.digest === digest) return { id: earlier.id, isNew: false };
    if (earlier) {
      const message = `That Idempotency-Key belongs to the job ${earlier.id}, which differs. Use a new key.`;
      throw new FactmendError('conflict', message);
    }
  }

  const bytes = lines.reduce((sum, { text }) => sum + Buffer.byteLength(text ?? ''), 0);
  const waiting = await measureBacklog(sql, tenant);
  requireRoom(waiting, { jobs: 1, requests: lines.length, bytes }, settings);

  // Ids sort by age, which pages the list.
  const id = Date.now().toString(16).padStart(12, '0') + randomBytes(10).toString('hex');
  await sql.run(
    `INSERT INTO jobs (id, tenant, task, evidence, key, digest, total, bytes, keep, created, expires)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, ${now}, ${now} + $9)`,
    ...[id, tenant, task, evidence ? JSON.stringify(evidence) : null, key, digest, lines.length, bytes],
    Math.ceil(settings.jobHours * 3_600_000),
  );

  // Fair queueing: a job's turns start at the head of the queue, so it alternates with those that came before it.
  // They lie further apart the more jobs its tenant has waiting, so that many jobs buy no place ahead of others.
  const [head] = await sql.all<{ turn: number }>(
    'SELECT turn FROM job_items WHERE holder IS NULL AND due = 0 ORDER BY turn LIMIT 1',
  );
  const turnAt = (place: number) => (head?.turn ?? 0) + (place + 1) * (waiting.jobs + 1);
  await inSlices(lines.length, async (from, to) => {
    const some = lines.slice(from, to).map((line, index) => ({ ...line, place: from + index }));
    await insertRows(
      sql,
      'job_items (job, place, turn)',
      some.map(({ place }) => [id, place, turnAt(place)]),
    );
    await insertRows(
      sql,
      'job_requests (job, place, number, listed, id, text)',
      some.map((line) => [id, line.place, line.number, line.isListed ? 1 : 0, line.id, line.text]),
    );
  });
  return { id, isNew: true };
}

function digestOf({ task, evidence, lines }: Submission): string {
  const hash = createHash('sha256').update(JSON.stringify([task, evidence]));
  for (const { number, text } of lines) hash.update(`\n${number} ${text}`);
  return hash.digest('hex');
}

async function measureBacklog(sql: Sql, tenant: string): Promise<Backlog> {
  const [sums] = await sql.all<Record<keyof Backlog, unknown>>(
    `SELECT count(*) AS jobs, sum(total - done) AS requests, sum(bytes) AS bytes
    FROM jobs WHERE tenant = $1 AND finished IS NULL`,
    tenant,
  );
  return { jobs: Number(sums?.jobs), requests: Number(sums?.requests), bytes: Number(sums?.bytes) };
}

function requireRoom(waiting: Backlog, added: Backlog, { jobBacklog }: JobSettings): void {
  const most: Backlog = { jobs: JOB_LIMITS.waitingJobs, requests: jobBacklog, bytes: JOB_LIMITS.waitingBytes };
  for (const unit of ['jobs', 'requests', 'bytes'] as const) {
    if (waiting[unit] + added[unit] <= most[unit]) continue;
    const limit = `At most ${most[unit]} ${unit} may wait`;
    throw added[unit] > most[unit]
      ? new FactmendError('too-large', `${limit}. Split the job.`)
      : new FactmendError('backlog-full', `${limit}, and you have ${waiting[unit]}. Let a job finish, or cancel one.`);
  }
}

function insertRows(sql: Sql, table: string, rows: Value[][]): Promise<number> {
  let count = 0;
  const tuples = rows.map((row) => `(${row.map(() => `$${++count}`)})`);
  return sql.run(`INSERT INTO ${table} VALUES ${tuples}`, ...rows.flat());
}
