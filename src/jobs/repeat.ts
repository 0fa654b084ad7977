import { setTimeout } from 'node:timers/promises';

export const BEAT_MS = 1000;

/** Runs `step` once a second, never two at a time, until it is stopped. */
export function repeat(step: () => Promise<unknown>, onError: (error: unknown) => void): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const running = (async () => {
    while (await setTimeout(BEAT_MS, true, { signal: stopping.signal }).catch(() => false)) await step().catch(onError);
  })();
  return {
    async stop() {
      stopping.abort();
      await Promise.race([running, setTimeout(BEAT_MS, undefined, { ref: false })]);
    },
  };
}
