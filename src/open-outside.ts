import { FactmendError } from '../domain/errors.ts';
import type { FindDocuments } from '../domain/evidence.ts';
import type { Settings } from '../domain/settings.ts';
import manifest from '../package.json' with { type: 'json' };
import { createOutsideSource } from '../tools/evidence/outside-source.ts';
import { createPageReader } from '../tools/evidence/web/create-page-reader.ts';
import { createWebFinder } from '../tools/evidence/web/find-web-pages.ts';
import { createSearxng } from '../tools/evidence/web/searxng.ts';
import { createTavily } from '../tools/evidence/web/tavily.ts';
import { createApiCaller, SET_CONTACT } from '../tools/evidence/wikipedia/call-api.ts';
import { createWikipediaFinder } from '../tools/evidence/wikipedia/find-pages.ts';
import { createFetchCache } from '../tools/storage/fetch-cache.ts';
import { proxyFetch } from './proxy-fetch.ts';
import type { ResolvedSettings } from './resolve-settings.ts';
import { tenantHome } from './tenant-home.ts';

const NO_PROVIDER = 'Web search has no provider. Set searxngUrl (--searxng-url), or FACTMEND_TAVILY_KEY.';

export type Outside = ReturnType<typeof openOutside>;

/** For an address that a stranger chose. The contact is for Wikimedia alone. */
export function downloadOptionsOf({ webAllow = [], webBlock = [] }: Settings) {
  return { allow: webAllow, block: webBlock, userAgent: `factmend/${manifest.version}` };
}

/** The evidence that is reached over the network. */
export function openOutside(settings: ResolvedSettings) {
  const { wikipediaUrl, contact, searxngUrl, tavilyKey, tavilyUrl } = settings;

  let hasWarned = false;
  function onWait(): void {
    if (!contact && !hasWarned) process.emitWarning(`Waiting for Wikipedia's rate limit. ${SET_CONTACT}`);
    hasWarned = true;
  }
  const wiki = { url: wikipediaUrl, contact, version: manifest.version, fetch: proxyFetch, onWait };
  const callWiki = createApiCaller(wiki);

  const { userAgent, ...rules } = downloadOptionsOf(settings);
  const client = { fetch: proxyFetch, userAgent };
  const reader = createPageReader({ ...rules, userAgent });
  const tavily = tavilyKey && createTavily({ url: tavilyUrl, key: tavilyKey, ...rules }, client);
  const search = searxngUrl ? createSearxng(searxngUrl, client) : tavily;

  /** What was fetched is each tenant's own. The services' rate limits are shared, since they see one client. */
  function openFor(tenant: string | undefined) {
    const cache = settings.fetchCache ? createFetchCache(tenantHome({ ...settings, tenant })) : undefined;
    const findArticles = createWikipediaFinder({ ...wiki, cache }, callWiki);
    const findWebPages: FindDocuments = search
      ? createWebFinder({ search, provider: searxngUrl ?? tavilyUrl, readPage: reader.read, rules, cache })
      : () => Promise.reject(new FactmendError('source-unavailable', NO_PROVIDER));

    return {
      sources: { wikipedia: createOutsideSource(findArticles), web: createOutsideSource(findWebPages) },
      client,
      cache,
      forTenant: openFor,
      async close() {
        if (tenant === settings.tenant) reader.close();
        await cache?.close();
      },
    };
  }
  return openFor(settings.tenant);
}
