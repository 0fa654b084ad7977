import { parseInput } from '../domain/errors.ts';
import { type Screening, type ScreenRequest, screenRequestSchema } from '../domain/screen.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { hashOf } from '../tools/storage/hash.ts';
import type { ResolvedSettings } from './resolve-settings.ts';
import { screenNews } from './screen-news.ts';

export interface ScreenOptions {
  settings: ResolvedSettings;
  encoders: Encoders;
  signal: AbortSignal;
  /** Whether `images` may name files. */
  files: boolean;
  fingerprint(): string;
}

/** The signals that stand beside a verdict and need no evidence. */
export async function screen(given: ScreenRequest, options: ScreenOptions): Promise<Screening> {
  const request = parseInput(screenRequestSchema, given, 'request');
  const seen = request.images?.length
    ? await (await import('./screen-pictures.ts')).screenPictures(request, options.settings, options.encoders, options)
    : undefined;
  const news = await screenNews(request, options.settings, options.encoders);
  return {
    manipulation: null,
    risk: news.risk,
    pictures: seen?.pictures ?? [],
    notes: ['Not screened for manipulation: there is no head for this language.', ...news.notes],
    fingerprint: hashOf([options.fingerprint(), news.weights]).slice(0, 16),
    ...(request.metadata !== undefined && { metadata: request.metadata }),
  };
}
