import { parseInput } from '../domain/errors.ts';
import { type Screening, type ScreenRequest, screenRequestSchema } from '../domain/screen.ts';

export interface ScreenOptions {
  signal: AbortSignal;
  fingerprint(): string;
}

/** The signals that stand beside a verdict and need no evidence. */
export async function screen(given: ScreenRequest, options: ScreenOptions): Promise<Screening> {
  const request = parseInput(screenRequestSchema, given, 'request');
  return {
    manipulation: null,
    risk: null,
    pictures: [],
    notes: ['Not screened for manipulation: there is no head for this language.'],
    fingerprint: options.fingerprint(),
    ...(request.metadata !== undefined && { metadata: request.metadata }),
  };
}
