import { z } from 'zod';
import type { EvidenceQuery } from '../../domain/evidence.ts';
import type { FactCheck } from '../../domain/fact-check.ts';
import { type ClientOptions, createServiceCaller } from '../evidence/network/call-service.ts';
import { share, stored } from '../evidence/network/share.ts';
import { planSearches } from '../evidence/web/plan-searches.ts';
import { readClues } from '../evidence/wikipedia/read-clues.ts';
import type { FetchCache } from '../storage/fetch-cache.ts';
import { toFactChecks } from './reading/to-fact-checks.ts';

const SERVICE = {
  name: "Google's Fact Check Tools API",
  concurrency: 4,
  perMinute: 300,
  checkAddress: 'Check that googleUrl (--google-url) is the address of the API.',
  slowDown: 'The key is over its quota; try again later.',
};
const BAD_KEY = 'Set FACTMEND_GOOGLE_KEY to a key of a project that has this API enabled.';
const KEPT = 500;

/** A search that finds nothing leaves `claims` out. */
const replySchema = z
  .strictObject({ claims: z.array(z.unknown()).optional(), nextPageToken: z.string().optional() })
  .or(z.object({ claims: z.array(z.unknown()) }));

/** Like any outside search, it sends names and key terms, and not the text. */
export function createGoogleSearch(
  { url, key, cache }: { url: string; key: string; cache: FetchCache | undefined },
  client: ClientOptions,
) {
  const call = createServiceCaller(SERVICE, client);
  const search = share(
    KEPT,
    stored<unknown[]>(cache, ['google', url], (parameters, signal) => {
      const address = new URL(`${url.replace(/\/(?:v1alpha1(?:\/claims:search)?)?$/, '')}/v1alpha1/claims:search`);
      // The address that a failure names has no query, so the key is never shown.
      address.search = `${parameters}&${new URLSearchParams({ key })}`;
      return call<unknown[]>({
        address,
        signal,
        read(status, json) {
          if ([400, 401, 403].includes(status))
            return { kind: 'refused', problem: `it refused the key (HTTP ${status})`, fix: BAD_KEY };
          const { data } = replySchema.safeParse(json);
          return status === 200 && data ? { reply: data.claims ?? [] } : undefined;
        },
      });
    }),
  );
  return async (query: EvidenceQuery, signal?: AbortSignal): Promise<FactCheck[]> => {
    const [words] = planSearches(readClues(query));
    if (!words) return [];
    return toFactChecks(
      await search(String(new URLSearchParams({ query: words, languageCode: query.language })), signal),
    );
  };
}
