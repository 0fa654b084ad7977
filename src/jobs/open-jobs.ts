import { FactmendError } from '../../domain/errors.ts';
import type { Job, JobOptions, JobSettings, JobStore, Tenant } from '../../domain/jobs.ts';
import { TASKS } from '../../domain/tasks.ts';
import type { JobDatabase } from '../../tools/jobs/job-database.ts';
import { createJobQueue } from '../../tools/jobs/job-queue.ts';
import { createJobStore } from '../../tools/jobs/job-store.ts';
import type { Factmend } from '../factmend.ts';
import { resolveSettings } from '../resolve-settings.ts';
import type { Log } from '../server/log.ts';
import { logFailures } from './log-failures.ts';
import { readRequests } from './read-requests.ts';
import { type JobWorker, workJobs } from './work-jobs.ts';

export interface NewJob extends JobOptions {
  /** A list, or the bytes of JSON Lines. */
  requests: unknown[] | AsyncIterable<Uint8Array>;
  idempotencyKey?: string | undefined;
}

export interface Jobs extends Omit<JobStore, 'submit'> {
  submit(tenant: Tenant, job: NewJob): Promise<{ job: Job; isNew: boolean }>;
  /** Starts to delete expired jobs and, with `workJobs`, to work on the others. */
  start(): void;
  /** Whether `stop` has been called. */
  isStopping(): boolean;
  /** Gives the requests in hand some seconds to finish. The others wait in the store, which can still be used. */
  stop(seconds: number): Promise<void>;
  close(): Promise<void>;
}

/** In PostgreSQL when the library has a `databaseUrl`, else in a SQLite file in its `home`. */
export async function openJobs(factmend: Factmend, settings: JobSettings, log: Log): Promise<Jobs> {
  const onError = logFailures(log);
  const database = await openJobDatabase(resolveSettings(factmend.settings), onError);
  const store = createJobStore(database, settings);
  let worker: JobWorker | undefined;
  let isStopping = false;
  return {
    ...store,
    async submit(tenant, { requests, task, evidence, idempotencyKey }) {
      if (evidence && !('evidence' in TASKS[task].request.shape))
        throw new FactmendError('invalid-input', `Invalid job: the task ${task} takes no evidence. Leave it out.`);
      return store.submit(tenant, { task, evidence, idempotencyKey, lines: await readRequests(requests) });
    },
    start() {
      worker ??= workJobs(createJobQueue(database), factmend, { ...settings, log, onError });
    },
    isStopping: () => isStopping,
    async stop(seconds) {
      isStopping = true;
      await worker?.stop(seconds);
    },
    close: database.close,
  };
}

export async function openJobDatabase(
  { databaseUrl, home }: { databaseUrl?: string | undefined; home: string },
  onError: (error: unknown) => void,
): Promise<JobDatabase> {
  return databaseUrl
    ? (await import('../../tools/jobs/postgres-jobs.ts')).openPostgresJobs(databaseUrl, onError)
    : (await import('../../tools/jobs/sqlite-jobs.ts')).openSqliteJobs(home, onError);
}
