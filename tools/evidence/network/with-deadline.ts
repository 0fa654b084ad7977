/** Runs work under a signal that fires with the caller's, or after `ms` with a `TimeoutError`. */
export async function withDeadline<Result>(
  ms: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  // In Node 20, `AbortSignal.any` lets an `AbortSignal.timeout` be collected before it fires.
  const own = new AbortController();
  const forward = () => own.abort(signal?.reason);
  const timer = setTimeout(() => own.abort(new DOMException(`Timed out after ${ms} ms.`, 'TimeoutError')), ms);
  signal?.addEventListener('abort', forward);
  try {
    return await work(own.signal);
  } catch (error) {
    throw own.signal.aborted ? own.signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', forward);
  }
}
