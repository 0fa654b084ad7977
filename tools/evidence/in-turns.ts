/** Long work that yields wherever it may be paused. */
export type Pausable<Result> = Generator<void, Result>;

const TURN_MS = 10;

export function atOnce<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Lets other requests run between its turns, and stops when its own is aborted. */
export async function inTurns<Result>(work: Pausable<Result>, signal?: AbortSignal): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - since < TURN_MS) continue;
    await new Promise((resolve) => setImmediate(resolve));
    signal?.throwIfAborted();
    since = performance.now();
  }
}
