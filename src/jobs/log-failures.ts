import { FactmendError, locate } from '../../domain/errors.ts';
import type { Log } from '../server/log.ts';

/** While a database is down, the same failure comes several times a second. */
const REPEAT_MS = 30_000;

/** It may be given any unexpected failure, but a `FactmendError` only from the job store, since it logs the message. */
export function logFailures(log: Log): (error: unknown) => undefined {
  let last = { message: '', at: 0 };
  return (error) => {
    if (!(error instanceof FactmendError)) return void log('error', 'unexpected', locate(error as Error));
    if (error.message === last.message && Date.now() - last.at < REPEAT_MS) return;
    last = { message: error.message, at: Date.now() };
    log('error', 'job-store-failed', { message: error.message });
  };
}
