import { LRUCache } from 'lru-cache';

/** Every token's states after the last layer that was run. */
export interface Stop {
  layer: number;
  states: Float32Array;
}

/** Some fifty pairs of 200 tokens. */
const MAX_BYTES = 32 << 20;
const KEPT_MS = 30_000;

/** Remembers briefly where pairs stopped, so that taking one further repeats no layer. */
export function createStoppedPairs() {
  const stops = new LRUCache<string, Stop>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ states }) => states.byteLength || 1,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });
  return {
    keep: (ids: number[], stop: Stop) => void stops.set(ids.join(), stop),
    /** A stop past `earliest`, the first layer whose states are wanted, is of no use. */
    take(ids: number[], earliest: number): Stop | undefined {
      const stop = stops.get(ids.join());
      stops.delete(ids.join());
      return stop && stop.layer <= earliest ? stop : undefined;
    },
  };
}
