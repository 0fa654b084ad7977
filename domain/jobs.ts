import { z } from 'zod';
import { type EvidenceKind, requestFields } from './request.ts';
import { strictObject } from './strict-object.ts';
import { TASK_NAMES, type TaskName } from './tasks.ts';

export const JOB_LIMITS = {
  /** In one job. */
  requests: 10_000,
  /** Of one tenant's unfinished jobs. The number of their requests is the setting `jobBacklog`. */
  waitingJobs: 10_000,
  waitingBytes: 2 ** 30,
  /** How many streams of results one tenant may have open on one server. Each polls the store. */
  streams: 64,
  /** A page of results ends early here, though never before its first. */
  pageBytes: 4 * 2 ** 20,
} as const;

export const jobIdSchema = z.string().regex(/^[0-9a-f]{32}$/, "expected a job's id");

export const jobOptionsSchema = strictObject({
  task: z.enum(TASK_NAMES).default('check').describe('What to do with each request.'),
  evidence: requestFields.evidence.describe(
    'For requests that name none. Default: their `sources`, else the local stores; never an outside search.',
  ),
});

export const jobSchema = z
  .object({
    id: jobIdSchema,
    task: z.enum(TASK_NAMES),
    status: z.enum(['queued', 'running', 'completed', 'cancelled']),
    total: z.int().describe('How many requests it has.'),
    done: z.int().describe('How many of them have been worked to a result or an error.'),
    failed: z.int().describe('How many of `done` are errors.'),
    unchecked: z.int().describe('How many of `done` are reports with an unchecked claim.'),
    fingerprints: z
      .array(z.string())
      .describe("Of each setup that has worked on it. More than one: the workers' versions or settings differ."),
    createdAt: z.iso.datetime(),
    finishedAt: z.iso.datetime().nullable(),
    expiresAt: z.iso.datetime().describe('When it is deleted. Each new result puts this off.'),
  })
  .meta({ id: 'Job' });

export type Job = z.infer<typeof jobSchema>;
export type JobOptions = z.infer<typeof jobOptionsSchema>;

/** Undefined is the operator. */
export type Tenant = string | undefined;

export interface JobLine {
  /** Names it in an error, and stands in for an id. */
  number: number;
  /** Null when its bytes were not text. */
  text: string | null;
  /** Set when `number` is its place in a JSON list. */
  isListed?: true;
}

export interface Submission extends JobOptions {
  /** Each `id` is JSON. */
  lines: (JobLine & { id: string })[];
  idempotencyKey: string | undefined;
}

export interface ResultPage {
  /** Each is JSON. They stop at the first request that has none yet. */
  outcomes: string[];
  /** Where to go on; null after the job's last. */
  next: number | null;
}

/** Jobs as their owners see them. To any other tenant, and once it has expired, a job is undefined. */
export interface JobStore {
  /** With a key that it knows, it gives the earlier job. */
  submit(tenant: Tenant, submission: Submission): Promise<{ job: Job; isNew: boolean }>;
  /** Newest first. */
  list(tenant: Tenant, page: { before?: string | undefined; limit: number }): Promise<Job[]>;
  get(tenant: Tenant, id: string): Promise<Job | undefined>;
  results(tenant: Tenant, id: string, page: { from: number; limit: number }): Promise<ResultPage | undefined>;
  cancel(tenant: Tenant, id: string): Promise<Job | undefined>;
  delete(tenant: Tenant, id: string): Promise<boolean>;
  /** How many requests of all tenants' jobs have no result yet. */
  countWaiting(): Promise<number>;
}

export interface ItemKey {
  job: string;
  position: number;
}

/** One request of a job, on lease to a worker. */
export interface Item extends ItemKey {
  holder: string;
  tenant: Tenant;
  task: TaskName;
  evidence: EvidenceKind[] | undefined;
  line: JobLine;
  /** How many workers were lost while they held it. */
  deaths: number;
  /** How often it has failed in a way that might pass. */
  failures: number;
}

export interface ItemResult {
  /** JSON. */
  outcome: string;
  kind: 'settled' | 'unchecked' | 'failed';
  fingerprint: string;
}

/** Jobs as workers see them. An item may be handed out more than once; only its first result is kept. */
export interface JobQueue {
  /** Hands out items, `slots` at a time, until the signal fires and the last is done. */
  consume(slots: number, work: (item: Item) => Promise<void>, signal: AbortSignal): Promise<void>;
  /** False when no result is wanted any more. */
  renew(item: Item): Promise<boolean>;
  /** False when it had a result already, or its job is gone. */
  finish(item: Item, result: ItemResult): Promise<boolean>;
  /** Gives it back: after a failure, to be tried again in `retryMs`. */
  release(item: Item, retryMs?: number): Promise<void>;
  /** Takes back the items of lost workers and deletes expired jobs; gives how many items it took back. */
  sweep(): Promise<number>;
}

export const jobSettings = {
  workJobs: z.boolean().default(true).describe('Whether the server also works on jobs, or leaves them to workers.'),
  jobSlots: z.int().min(1).max(64).default(4).describe('How many requests of jobs one process works on at once.'),
  jobRetries: z
    .int()
    .min(0)
    .max(100)
    .default(4)
    .describe('How often a request of a job is tried again when a model or a source fails.'),
  jobBacklog: z.int().min(1).default(100_000).describe("How many requests of one tenant's jobs may wait."),
  jobHours: z.number().min(0.001).max(8760).default(72).describe('How long a job is kept after its last result.'),
};

export type JobSettings = z.output<z.ZodObject<typeof jobSettings>>;
