import { setImmediate as nextTurn } from 'node:timers/promises';

interface Waiting<Job, Result> {
  job: Job;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Runs jobs one batch at a time, oldest first; each takes along up to `size` others of its `group`. */
export function createBatchQueue<Job, Result>(
  batching: (job: Job) => { group: string; size: number },
  run: (jobs: Job[]) => Promise<Result[]>,
): (job: Job) => Promise<Result> {
  const groups = new Map<string, { size: number; waiting: Waiting<Job, Result>[] }>();
  let running = false;

  async function drain() {
    running = true;
    await nextTurn();
    // A Map also visits what is added while it is being walked.
    for (const [key, group] of groups) {
      const batch = group.waiting.splice(0, group.size);
      groups.delete(key);
      if (group.waiting.length) groups.set(key, group);
      try {
        const results = await run(batch.map(({ job }) => job));
        for (const [at, { resolve }] of batch.entries()) resolve(results[at] as Result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
      await nextTurn();
    }
    running = false;
  }

  return (job) =>
    new Promise((resolve, reject) => {
      const { group: key, size } = batching(job);
      const group = groups.get(key) ?? { size, waiting: [] };
      groups.set(key, group);
      group.waiting.push({ job, resolve, reject });
      if (!running) void drain();
    });
}
