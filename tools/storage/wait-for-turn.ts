import { setTimeout } from 'node:timers/promises';
import type { WriteOptions } from './tables.ts';

const RETRY_MS = 100;

/** Repeats `attempt` for as long as it gives undefined, which means that another writer has the lock. */
export async function waitForTurn<Result>(
  { signal, onWait }: WriteOptions,
  attempt: () => Promise<{ result: Result } | undefined>,
): Promise<Result> {
  for (;;) {
    const done = await attempt();
    if (done) return done.result;
    onWait?.();
    await setTimeout(RETRY_MS * (0.5 + Math.random()), undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}
