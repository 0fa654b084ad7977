import type { ModelProgress } from '../domain/events.ts';
import { createEncoders, type Encoders } from '../tools/inference/encoders.ts';
import { proxyFetch } from './proxy-fetch.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

export function openEncoders(
  { cache, precision, threads }: ResolvedSettings,
  onProgress: (progress: ModelProgress) => void = () => {},
): Encoders {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const hub = { endpoint: HF_ENDPOINT || 'https://huggingface.co', token: HF_TOKEN, fetch: proxyFetch };
  return createEncoders({ cache, precision, threads, hub, onProgress });
}
