import { LRUCache } from 'lru-cache';
import type { FetchCache } from '../../storage/fetch-cache.ts';

export type Load<Value> = (key: string, signal?: AbortSignal) => Promise<Value>;

const TTL_MS = 15 * 60_000;

/**
 * Loads each key once for all who ask, and remembers the latest `keep`. A failure is forgotten. A caller's abort
 * stops only its own wait; the work is stopped when nobody waits for it.
 */
export function share<Value>(keep: number, load: (key: string, signal: AbortSignal) => Promise<Value>): Load<Value> {
  const known = new LRUCache<string, { value: Value }>({ max: keep, ttl: TTL_MS, ttlAutopurge: true });
  const running = new Map<string, { result: Promise<Value>; controller: AbortController; waiting: number }>();

  return async (key, signal) => {
    signal?.throwIfAborted();
    const kept = known.get(key);
    if (kept) return kept.value;
    const controller = new AbortController();
    const work = running.get(key) ?? { result: load(key, controller.signal), controller, waiting: 0 };
    running.set(key, work);
    work.waiting++;
    try {
      const value = await abortable(work.result, signal);
      known.set(key, { value });
      return value;
    } finally {
      if (--work.waiting === 0) {
        running.delete(key);
        work.controller.abort();
      }
    }
  };
}

/** Answers from the disk when it can. `scope` must hold all that the value depends on, beside its key. */
export function stored<Value>(cache: FetchCache | undefined, scope: unknown, load: Load<Value>): Load<Value> {
  return async (key, signal) => {
    const kept = await cache?.get([scope, key]);
    if (kept !== undefined) return kept as Value;
    signal?.throwIfAborted();
    const value = await load(key, signal);
    await cache?.set([scope, key], value);
    return value;
  };
}

/** Many calls wait on one request's signal, so they share one listener. */
const waiters = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

function abortable<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  const all = waiters.get(signal) ?? new Set();
  if (!waiters.has(signal)) {
    waiters.set(signal, all);
    signal.addEventListener('abort', () => {
      for (const reject of all) reject(signal.reason);
    });
  }
  return new Promise((resolve, reject) => {
    all.add(reject);
    work.then(resolve, reject).finally(() => all.delete(reject));
  });
}
