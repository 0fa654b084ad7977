import { FactmendError } from '../domain/errors.ts';
import manifest from '../package.json' with { type: 'json' };
import { createOutsideSource } from '../tools/evidence/outside-source.ts';
import { createWikipediaFinder } from '../tools/evidence/wikipedia/find-pages.ts';
import { proxyFetch } from './proxy-fetch.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

/** The evidence that is reached over the network. */
export function openOutside({ wikipediaUrl: url, contact }: ResolvedSettings) {
  const wikipedia = createOutsideSource(
    createWikipediaFinder({ url, contact, version: manifest.version, fetch: proxyFetch }),
  );
  const web = createOutsideSource(async () => {
    throw new FactmendError('source-unavailable', 'No web search provider is set up. Name other evidence.');
  });
  return { sources: { wikipedia, web }, close: async () => {} };
}
