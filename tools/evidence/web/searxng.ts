import { z } from 'zod';
import { type ClientOptions, createServiceCaller } from '../network/call-service.ts';
import type { SearchWeb, WebResult } from './search-web.ts';

const SERVICE = {
  name: 'SearXNG',
  // Each search fans out to engines that block a client in a hurry.
  concurrency: 2,
  checkAddress: 'Check that searxngUrl (--searxng-url) is the address of a SearXNG instance.',
  slowDown: "Its limiter blocks programs: set server.limiter to false, or add this machine to limiter.toml's pass_ip.",
};
const ENABLE_JSON = 'Add json to search.formats in its settings.yml, and restart it.';
const CHECK_ENGINES = 'Try again later, or enable other engines in its settings.yml.';

const text = z.string().nullish();
const replySchema = z.object({
  results: z.array(z.object({ url: text, title: text, content: text, publishedDate: text })),
  /** Each is an engine's name and its error. */
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

/** `url` is the instance's front page or its /search. Parameters in it, such as `engines`, are kept. */
export function createSearxng(url: string, client: ClientOptions): SearchWeb {
  const call = createServiceCaller(SERVICE, client);
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(?:\/search)?\/?$/, '/search');

  return (words, language, signal) => {
    const form = { q: words, format: 'json', language: /^[a-z]{2}$/.test(language) ? language : 'all' };
    // A POST keeps the words out of access logs.
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    return call<WebResult[]>({
      address,
      init: { method: 'POST', headers, body: String(new URLSearchParams(form)) },
      signal,
      read(status, json) {
        if (status === 403) return { kind: 'refused', problem: 'it refuses JSON (HTTP 403)', fix: ENABLE_JSON };
        const { data } = replySchema.safeParse(json);
        if (status !== 200 || !data) return undefined;
        const reply = data.results.flatMap(({ url, title, content, publishedDate }) =>
          url ? { url, title: title ?? '', snippet: content ?? '', date: publishedDate ?? undefined } : [],
        );
        if (reply.length > 0 || data.unresponsive_engines.length === 0) return { reply };
        // It answers 200 even when every engine failed.
        const engines = data.unresponsive_engines.map((failure) => failure.slice(0, 2).join(': ')).join('; ');
        const problem = `it found nothing, and engines failed (${engines.slice(0, 200)})`;
        return { kind: 'refused', problem, fix: CHECK_ENGINES };
      },
    });
  };
}
