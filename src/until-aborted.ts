/**
 * Passes on the steps of some work, and rejects the moment that one of `signals` fires, whatever the work is waiting
 * for. The work learns of it through a signal of its own: Node 20's `AbortSignal.any` leaks on a long-lived source.
 */
export async function* untilAborted<Step>(
  signals: AbortSignal[],
  start: (signal: AbortSignal) => AsyncIterator<Step>,
): AsyncGenerator<Step> {
  const own = new AbortController();
  const abort = () => own.abort(signals.find(({ aborted }) => aborted)?.reason);
  const stopped = new Promise<void>((resolve) => own.signal.addEventListener('abort', () => resolve()));
  const steps = start(own.signal);
  try {
    for (;;) {
      for (const signal of signals) signal.throwIfAborted();
      // Listening only while waiting leaves nothing behind when the caller drops the iterator.
      for (const signal of signals) signal.addEventListener('abort', abort);
      const step = await Promise.race([stopped, steps.next()]).finally(() => {
        for (const signal of signals) signal.removeEventListener('abort', abort);
      });
      if (!step) throw own.signal.reason;
      if (step.done) return;
      yield step.value;
    }
  } finally {
    // A caller who leaves the loop ends the work too.
    abort();
  }
}

/** The same for work of one step. */
export async function raceAbort<Result>(
  signals: AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const steps = untilAborted(signals, async function* (signal) {
    yield await work(signal);
  });
  return (await steps.next()).value;
}
