/**
 * Allows a minute's requests at once, and fills again evenly. The function takes one request, and gives 0, or else the
 * whole seconds until one will be allowed.
 */
export function createTokenBucket(perMinute: number, now = () => performance.now()): () => number {
  let tokens = perMinute;
  let filledAt = now();
  return () => {
    const time = now();
    tokens = Math.min(perMinute, tokens + ((time - filledAt) * perMinute) / 60_000);
    filledAt = time;
    if (tokens < 1) return Math.ceil(((1 - tokens) * 60) / perMinute);
    tokens--;
    return 0;
  };
}
