import type { ApiKey } from '../../domain/api-keys.ts';
import { createTokenBucket } from './token-bucket.ts';

export interface Caller {
  tenant: string;
  perMinute: number;
  /** Counts a request. Gives 0, or the seconds to wait. */
  take(): number;
  /** The same for the batches of inference that a Worker makes of the key's requests. */
  takeBatch(): number;
}

const BATCHES_PER_REQUEST = 100;

const digestOf = async (key: string) =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(key)));

const hexOf = (bytes: Uint8Array) => [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('');

/** Gives the function that tells whose a key is. It keeps one record for each of `keys`, and none for a stranger. */
export function createKeyRing(keys: ApiKey[], rateLimit: number): (given: string) => Promise<Caller | undefined> {
  async function enrol({ key, name, rateLimit: perMinute = rateLimit }: ApiKey) {
    const digest = await digestOf(key);
    const tenant = name ?? `key-${hexOf(digest.subarray(0, 8))}`;
    const takeBatch = createTokenBucket(BATCHES_PER_REQUEST * perMinute);
    return { digest, caller: { tenant, perMinute, take: createTokenBucket(perMinute), takeBatch } };
  }
  let known: Awaited<ReturnType<typeof enrol>>[] | undefined;

  return async (given) => {
    if (!known) {
      // A Worker's request may not wait for a promise that another one made.
      const enrolled = await Promise.all(keys.map(enrol));
      known ??= enrolled;
    }
    const sought = await digestOf(given);
    // Every byte of every key's digest is compared, so the time tells nothing of any key, nor of its length.
    return known.filter(
      ({ digest }) => !digest.reduce((differs, byte, at) => differs | (byte ^ (sought[at] ?? 0)), 0),
    )[0]?.caller;
  };
}
