/** A Worker gives its version in this, on everything that it sends to its node. */
export const WORKER_HEADER = 'x-factmend-worker';
/** A caller's own deadline, in seconds. */
export const TIMEOUT_HEADER = 'X-Factmend-Timeout';
