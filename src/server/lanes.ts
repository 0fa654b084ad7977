import { FactmendError } from '../../domain/errors.ts';

/** By the characters of a request's text, with each 50 bytes of its body counted as one more. */
const LANES = [
  { name: 'short', upTo: 5000, slots: 1, places: Number.POSITIVE_INFINITY },
  { name: 'medium', upTo: 30_000, slots: 1 / 4, places: 1 / 2 },
  { name: 'long', upTo: Number.POSITIVE_INFINITY, slots: 1 / 8, places: 1 / 8 },
];
const BYTES_PER_CHARACTER = 50;

export type Lanes = ReturnType<typeof createLanes>;

/** Work waits for a slot behind work of its own size only, and long work cannot take every place in the queue. */
export function createLanes(limits: { slots: number; maxRequests: number }) {
  const all = LANES.map(({ name, upTo, slots, places }) => ({
    ...createLane(Math.ceil(slots * limits.slots)),
    name,
    upTo,
    places: Math.ceil(places * limits.maxRequests),
  }));
  return {
    all,
    /** Throws `busy` when that lane is full. */
    choose(characters: number, bytes: number) {
      const lane = all.find(({ upTo }) => characters + bytes / BYTES_PER_CHARACTER <= upTo) as (typeof all)[number];
      if (lane.running.size + lane.waiting.size < lane.places) return lane;
      throw new FactmendError('busy', 'The queue for requests this long is full. Try again soon, or submit a job.');
    },
  };
}

function createLane(slots: number) {
  const [running, waiting] = [new Set<() => void>(), new Set<() => void>()];
  function fill(): void {
    for (const start of waiting) {
      if (running.size >= slots) return;
      waiting.delete(start);
      running.add(start);
      start();
    }
  }
  return {
    running,
    waiting,
    /** Resolves when a slot is free. The slot, or the place in the line, is kept until `signal` fires. */
    take: (signal: AbortSignal) =>
      new Promise<void>((start, reject) => {
        signal.throwIfAborted();
        signal.addEventListener('abort', () => {
          reject(signal.reason);
          waiting.delete(start);
          running.delete(start);
          fill();
        });
        waiting.add(start);
        fill();
      }),
  };
}
