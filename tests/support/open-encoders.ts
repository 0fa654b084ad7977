import { onTestFinished } from 'vitest';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { createEncoders } from '../../tools/inference/encoders.ts';
import { temporaryFolder } from './tiny-model.ts';

/** Encoders that close with the test. They use an empty cache and reach no hub, unless told otherwise. */
export function openTestEncoders(options: any = {}) {
  const progress: any[] = [];
  const encoders = createEncoders({
    cache: temporaryFolder(),
    precision: 'int8',
    threads: 1,
    hub: { endpoint: 'http://127.0.0.1', fetch: () => Promise.reject(new Error('no network in this test')) },
    onProgress: (event) => progress.push(event),
    ...options,
  });
  onTestFinished(() => encoders.close());
  return { ...encoders, progress };
}

/** Where `npm test` put the real model. */
export const REAL_CACHE = resolveSettings({}).cache;
