import pLimit from 'p-limit';

export interface PaceLimits {
  concurrency: number;
  /** Default: any number. */
  perMinute?: number | undefined;
  /** Told when a request has to wait for `perMinute`. */
  onWait?: (() => void) | undefined;
}

/** The service counts a request when it arrives, a little after it was sent. */
const MINUTE_MS = 61_000;

/** Keeps requests within a service's limits. It only ever delays one. */
export function createPace({ concurrency, perMinute = 0, onWait }: PaceLimits) {
  const sent: number[] = [];
  let heldUntil = 0;
  return {
    limit: pLimit(concurrency),
    /** Resolves when a request may be sent, and counts it. */
    async turn(signal?: AbortSignal): Promise<void> {
      for (;;) {
        signal?.throwIfAborted();
        const now = Date.now();
        while (sent[0] !== undefined && sent[0] + MINUTE_MS <= now) sent.shift();
        const freeAt = sent[0] !== undefined && sent.length >= perMinute ? sent[0] + MINUTE_MS : 0;
        const waitMs = Math.max(freeAt, heldUntil) - now;
        if (waitMs <= 0) break;
        if (freeAt) onWait?.();
        await sleep(waitMs, signal);
      }
      if (perMinute) sent.push(Date.now());
    },
    /** Holds back every request, as a busy service asks. */
    hold(ms: number): void {
      heldUntil = Math.max(heldUntil, Date.now() + ms);
    },
  };
}

/** Ends early on an abort. */
function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
}
