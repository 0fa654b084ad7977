import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A holder refreshes its lock; one that has not for this long was killed. */
const STALE_MS = 10_000;

/** Runs `work` while no other process works on `folder`. Its signal fires if the lock is lost, or `signal` does. */
export async function withLock<T>(
  folder: string,
  { signal, onWait }: { signal?: AbortSignal; onWait?: () => void },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { default: lockfile } = await import('proper-lockfile');
  await mkdir(dirname(folder), { recursive: true });
  const lost = new AbortController();
  const options = { realpath: false, stale: STALE_MS, update: 1000, onCompromised: (e: Error) => lost.abort(e) };
  for (let waited = false; ; waited = true) {
    const release = await lockfile.lock(folder, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
    });
    if (release) {
      try {
        return await work(signal ? AbortSignal.any([signal, lost.signal]) : lost.signal);
      } finally {
        if (!lost.signal.aborted) await release();
      }
    }
    if (!waited) onWait?.();
    await sleep(200, undefined, { signal });
  }
}
