import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Item, JobQueue, JobSettings } from '../../domain/jobs.ts';
import type { Factmend } from '../factmend.ts';
import type { Log } from '../server/log.ts';
import { raceAbort } from '../until-aborted.ts';
import { BEAT_MS, repeat } from './repeat.ts';
import { runApart } from './run-apart.ts';
import { type Attempt, failItem, runItem } from './run-item.ts';

export interface WorkOptions extends Pick<JobSettings, 'workJobs' | 'jobSlots' | 'jobRetries'> {
  log: Log;
  onError(error: unknown): undefined;
}

export interface JobWorker {
  /** Takes no more, gives the items in hand some seconds to finish, and then gives them back. */
  stop(seconds: number): Promise<void>;
}

/** After so many lost workers an item runs apart. Only if it takes even then its whole machine down does it get further. */
const DEATHS = { apart: 2, most: 50 };
const DEADLINE_MS = 3_600_000;
const LONGEST_RETRY_MS = 600_000;

type Cause = 'unwanted' | 'stopping' | 'deadline';

export function workJobs(queue: JobQueue, factmend: Factmend, options: WorkOptions): JobWorker {
  const { jobSlots, jobRetries, log, onError } = options;
  const inHand = new Map<Item, AbortController>();
  const stopping = new AbortController();
  let isOver = false;
  // Each loads the models again.
  const oneAtATime = pLimit(1);

  async function attempt(item: Item, signal: AbortSignal): Promise<Attempt> {
    if (item.deaths < DEATHS.apart) return runItem(factmend, item, { signal, onError });
    if (item.deaths < DEATHS.most) return oneAtATime(runApart, { settings: factmend.settings, item }, signal);
    const message = `${item.deaths} workers died while they held it. Split it up, or give them more memory.`;
    return { ...failItem(item, 'crashed', message), mayPass: false };
  }

  /** What to write, once the item has been tried. */
  async function decide(item: Item, signal: AbortSignal): Promise<() => Promise<unknown>> {
    const started = performance.now();
    const tried = await raceAbort([signal], (own) => attempt(item, own)).catch((error) => {
      if (!signal.aborted) onError(error);
      return failItem(item, 'crashed', "It could not be run; the worker's log says why.");
    });
    const cause: Cause | undefined = signal.reason;
    const late = cause === 'deadline' && failItem(item, 'deadline', 'It took over an hour. Split it up.');
    const result = cause ? late : tried;
    if (!result) return () => queue.release(item);
    const isRetried = result.mayPass && item.failures < jobRetries;
    const ms = Math.round(performance.now() - started);
    log('info', 'job-request', { job: item.job, position: item.position, outcome: result.kind, isRetried, ms });
    if (isRetried) {
      // Requests that failed together, perhaps through the fault of one, are tried again apart.
      const retryMs = Math.min(1000 * 3 ** item.failures, LONGEST_RETRY_MS) * (1 + Math.random() / 2);
      return () => queue.release(item, retryMs);
    }
    return () => queue.finish(item, { ...result, fingerprint: factmend.fingerprint });
  }

  async function work(item: Item): Promise<void> {
    const controller = new AbortController();
    const deadline = globalThis.setTimeout(() => controller.abort('deadline' satisfies Cause), DEADLINE_MS);
    inHand.set(item, controller);
    if (isOver) controller.abort('stopping' satisfies Cause);
    try {
      const write = await decide(item, controller.signal);
      // A result outwaits the database. Writing it twice is harmless.
      while (!(await write().then(() => true, onError)) && !isOver) await setTimeout(BEAT_MS);
    } finally {
      clearTimeout(deadline);
      inHand.delete(item);
    }
  }

  /** It renews before it sweeps, so that a worker that was held up does not take itself for lost. */
  async function keepUp(): Promise<void> {
    for (const [item, controller] of inHand) {
      if (!(await queue.renew(item))) controller.abort('unwanted' satisfies Cause);
    }
    const count = await queue.sweep();
    if (count) log('warn', 'job-worker-lost', { takenBack: count });
  }

  const consuming = options.workJobs ? queue.consume(jobSlots, work, stopping.signal) : undefined;
  const beat = repeat(keepUp, onError);

  return {
    async stop(seconds) {
      stopping.abort();
      await Promise.race([consuming, setTimeout(seconds * 1000, undefined, { ref: false })]);
      isOver = true;
      for (const controller of inHand.values()) controller.abort('stopping' satisfies Cause);
      // If the database does not answer now, the leases run out instead.
      await Promise.race([consuming, setTimeout(BEAT_MS, undefined, { ref: false })]);
      await beat.stop();
    },
  };
}
