import DataLoader from 'dataloader';
import { z } from 'zod';
import type { Load } from '../network/share.ts';
import type { CallApi } from './call-api.ts';

export interface Article {
  title: string;
  url: string | undefined;
  /** The day of its last revision. */
  date: string | undefined;
  wikitext: string;
}

/** All that the wiki says of a title. */
export interface Lookup {
  /** Absent when the title is missing, or is marked as a disambiguation page. */
  article?: Article;
  /** The kind of the wiki's database, which searches need to know. */
  database: string | undefined;
}

const MAX_TITLES = 50;
/** Servers refuse an address over about 8,000 bytes. */
const MAX_TITLES_BYTES = 6000;
/** How long a title waits for those of other claims. */
const BATCH_MS = 10;
/** Asking first which titles exist would save bytes, but it is requests that are rationed. */
const REQUEST = {
  prop: 'revisions|info|pageprops',
  rvprop: 'content|timestamp',
  rvslots: 'main',
  inprop: 'url',
  ppprop: 'disambiguation',
  redirects: '1',
  converttitles: '1',
  meta: 'siteinfo',
};

const moves = z.array(z.object({ from: z.string(), to: z.string() })).default([]);
const revisionSchema = z.object({
  timestamp: z.string().optional(),
  slots: z.object({ main: z.object({ content: z.string().optional() }) }),
});
const pageSchema = z.object({
  title: z.string().optional(),
  ns: z.number().optional(),
  canonicalurl: z.string().optional(),
  pageprops: z.object({ disambiguation: z.unknown().optional() }).optional(),
  revisions: z.array(revisionSchema).optional(),
});
const pagesSchema = z.object({
  continue: z.record(z.string(), z.coerce.string()).optional(),
  query: z.object({
    general: z.object({ dbtype: z.string().optional() }).optional(),
    normalized: moves,
    converted: moves,
    redirects: moves,
    pages: z.array(pageSchema).default([]),
  }),
});
type ApiPage = z.infer<typeof pageSchema>;

/** Looks a title up, past MediaWiki's normalising and redirects. Titles asked for together go in one request. */
export function createArticleLoader(url: string, call: CallApi): Load<Lookup> {
  async function lookUp(titles: string[], signal: AbortSignal): Promise<Lookup[]> {
    const joined = titles.join('|');
    if (titles.length > 1 && new URLSearchParams({ joined }).toString().length > MAX_TITLES_BYTES) {
      const halves = [titles.slice(0, titles.length >> 1), titles.slice(titles.length >> 1)];
      return (await Promise.all(halves.map((half) => lookUp(half, signal)))).flat();
    }
    const pages = new Map<string | undefined, ApiPage>();
    const targets = new Map<string, string>();
    let database: string | undefined;
    // Each part of a continued reply brings at least one more page.
    for (let part = 0, next: object | undefined = {}; next && part <= titles.length; part++) {
      const request = { ...REQUEST, titles: joined, ...next };
      const reply: z.infer<typeof pagesSchema> = await call(url, request, pagesSchema, signal);
      const { general, normalized, converted, redirects } = reply.query;
      database ??= general?.dbtype;
      for (const { from, to } of [...normalized, ...converted, ...redirects]) targets.set(from, to);
      for (const page of reply.query.pages) pages.set(page.title, { ...pages.get(page.title), ...page });
      next = reply.continue;
    }
    return titles.map((title) => {
      let target = title;
      for (let step = 0; step < 8; step++) target = targets.get(target) ?? target;
      const { ns, pageprops, canonicalurl, revisions: [revision] = [] } = pages.get(target) ?? {};
      const wikitext = revision?.slots.main.content;
      if (!wikitext || ns !== 0 || pageprops?.disambiguation !== undefined) return { database };
      return {
        database,
        article: { title: target, url: canonicalurl, date: revision.timestamp?.slice(0, 10), wikitext },
      };
    });
  }

  const loader = new DataLoader<{ title: string; signal: AbortSignal | undefined }, Lookup>(
    (wanted) =>
      lookUp(
        wanted.map(({ title }) => title),
        whenAllAbort(wanted.map(({ signal }) => signal)),
      ),
    { cache: false, maxBatchSize: MAX_TITLES, batchScheduleFn: (dispatch) => setTimeout(dispatch, BATCH_MS) },
  );
  return (title, signal) => loader.load({ title, signal });
}

function whenAllAbort(signals: (AbortSignal | undefined)[]): AbortSignal {
  const all = new AbortController();
  const check = () => signals.every((signal) => signal?.aborted) && all.abort();
  for (const signal of signals) signal?.addEventListener('abort', check);
  check();
  return all.signal;
}
