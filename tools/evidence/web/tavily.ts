import { z } from 'zod';
import { type ClientOptions, createServiceCaller } from '../network/call-service.ts';
import type { DomainRules } from './domain-rules.ts';
import type { SearchWeb, WebResult } from './search-web.ts';

export interface TavilyOptions extends DomainRules {
  url: string;
  key: string;
}

const SERVICE = {
  name: 'Tavily',
  concurrency: 4,
  // The limit of a development key.
  perMinute: 100,
  checkAddress: "Check that tavilyUrl (--tavily-url) is the address of Tavily's API.",
  slowDown: 'The key is over its rate limit; try again later.',
};
/** Tavily's own message is not shown, since it may repeat the search. */
const REFUSALS: Record<number, [problem: string, fix: string]> = {
  400: ['it refused the request', 'Check webAllow and webBlock.'],
  401: ['it refused the key', 'Set FACTMEND_TAVILY_KEY to a valid key.'],
  432: ["the key's or the plan's credits are used up", 'Raise the limit on the Tavily dashboard.'],
  433: ['the pay-as-you-go limit is reached', 'Raise it on the Tavily dashboard.'],
};

const text = z.string().nullish();
const replySchema = z.object({
  results: z.array(z.object({ url: z.string(), title: text, content: text, published_date: text })),
});

export function createTavily({ url, key, allow, block }: TavilyOptions, client: ClientOptions): SearchWeb {
  const call = createServiceCaller(SERVICE, client);
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(?:\/search)?\/?$/, '/search');
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  // A basic search costs one credit, whatever the number of results.
  const fixed = { search_depth: 'basic', max_results: 10, include_domains: allow, exclude_domains: block };

  return (query, _language, signal) =>
    call<WebResult[]>({
      address,
      init: { method: 'POST', headers, body: JSON.stringify({ query, ...fixed }) },
      signal,
      read(status, json) {
        const [problem, fix] = REFUSALS[status] ?? [];
        if (problem && fix) return { kind: 'refused', problem: `${problem} (HTTP ${status})`, fix };
        const { data } = replySchema.safeParse(json);
        if (status !== 200 || !data) return undefined;
        const reply = data.results.map(({ url, title, content, published_date }) => ({
          url,
          title: title ?? '',
          snippet: content ?? '',
          date: published_date ?? undefined,
        }));
        return { reply };
      },
    });
}
