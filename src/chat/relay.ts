/** Where a relay's work puts what it has ready. */
export interface Sink<Item> {
  send(item: Item): void;
  /** Ends the stream with this error's item. */
  fail(error: unknown): void;
  /** Fires when the reader leaves or the work fails. */
  signal: AbortSignal;
}

/** A stream of what `work` sends, from one source or several at once. A failure is its last item. */
export function relay<Item>(
  work: (sink: Sink<Item>) => Promise<void>,
  describe: (error: unknown) => Item,
  signal?: AbortSignal,
): ReadableStream<Item> {
  const stop = new AbortController();
  const abort = () => stop.abort(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  let isOpen = true;
  return new ReadableStream<Item>({
    start(controller) {
      const send = (item: Item) => void (isOpen && controller.enqueue(item));
      function close() {
        if (isOpen) controller.close();
        isOpen = false;
      }
      function fail(error: unknown) {
        if (isOpen) send(describe(error));
        close();
        stop.abort(error);
      }
      work({ send, fail, signal: stop.signal })
        .then(close, fail)
        .finally(() => signal?.removeEventListener('abort', abort));
    },
    cancel(reason) {
      isOpen = false;
      stop.abort(reason);
    },
  });
}
