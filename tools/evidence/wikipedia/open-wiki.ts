import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { SourceDocument } from '../../../domain/evidence.ts';
import { findTerms } from '../../text/words.ts';
import type { CallApi } from './call-api.ts';
import { readWikitext } from './read-wikitext.ts';

export interface Page {
  title: string;
  document: SourceDocument;
  /** The terms of each paragraph. */
  paragraphs: Set<string>[];
}

export interface Hit {
  title: string;
  /** In bytes. */
  size: number;
}

/** One wiki. An answer depends on its own argument alone, though requests are shared and answers remembered. */
export interface Wiki {
  /** The article that a title leads to, unless it is missing or marked as a disambiguation page. */
  resolve(title: string): Promise<string | undefined>;
  read(title: string): Promise<Page | undefined>;
  /** A `name` search matches titles on a plain MediaWiki; CirrusSearch ranks whole pages for both kinds. */
  search(kind: 'name' | 'text', words: string[]): Promise<Hit[]>;
}

const AUTHORITY = 0.7;
const TTL_MS = 15 * 60_000;
/** How long a title waits for those of other claims. */
const BATCH_MS = 10;
const MAX_SEARCH = 250;
/** Servers refuse an address over about 8,000 bytes. */
const MAX_TITLES_BYTES = 6000;

const moves = z.array(z.object({ from: z.string(), to: z.string() })).default([]);
const pageSchema = z.object({
  title: z.string().optional(),
  ns: z.number().optional(),
  pageid: z.number().optional(),
  canonicalurl: z.string().optional(),
  pageprops: z.object({ disambiguation: z.unknown().optional() }).optional(),
  revisions: z.array(z.object({ slots: z.object({ main: z.object({ content: z.string().optional() }) }) })).optional(),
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
const hitsSchema = z.object({
  query: z.object({
    search: z.array(z.object({ title: z.string(), ns: z.number().default(0), size: z.number().default(0) })),
  }),
});
type ApiPage = z.infer<typeof pageSchema>;

export function openWiki(url: string, language: string, call: CallApi): Wiki {
  /** Learnt from the first look-up of titles, which comes before any search. */
  let database: string | undefined;

  /** The article for each title, past MediaWiki's normalising and redirects. */
  async function query(titles: readonly string[], props: Record<string, string>): Promise<(ApiPage | undefined)[]> {
    const joined = titles.join('|');
    if (titles.length > 1 && new URLSearchParams({ joined }).toString().length > MAX_TITLES_BYTES) {
      const halves = [titles.slice(0, titles.length >> 1), titles.slice(titles.length >> 1)];
      return (await Promise.all(halves.map((half) => query(half, props)))).flat();
    }
    const request = { ...props, titles: joined, redirects: '1', converttitles: '1', ppprop: 'disambiguation' };
    const pages = new Map<string | undefined, ApiPage>();
    const targets = new Map<string, string>();
    // Each part of a continued reply brings at least one more page.
    for (let part = 0, next: object | undefined = {}; next && part <= titles.length; part++) {
      const reply: z.infer<typeof pagesSchema> = await call(url, { ...request, ...next }, pagesSchema);
      const { general, normalized, converted, redirects } = reply.query;
      database ??= general?.dbtype;
      for (const { from, to } of [...normalized, ...converted, ...redirects]) targets.set(from, to);
      for (const page of reply.query.pages) pages.set(page.title, { ...pages.get(page.title), ...page });
      next = reply.continue;
    }
    return titles.map((title) => {
      let target = title;
      for (let step = 0; step < 8; step++) target = targets.get(target) ?? target;
      const page = pages.get(target);
      return page?.pageid && page.ns === 0 && page.pageprops?.disambiguation === undefined ? page : undefined;
    });
  }

  async function toPage({ title = '', canonicalurl, revisions }: ApiPage): Promise<Page | undefined> {
    const text = await readWikitext(revisions?.[0]?.slots.main.content ?? '', title);
    if (!text) return undefined;
    const origin = { id: `wikipedia:${title}`, title, url: canonicalurl, authority: AUTHORITY, private: false };
    const paragraphs = text.split('\n\n').map((paragraph) => findTerms(paragraph, language));
    return { title, document: { origin, text }, paragraphs };
  }

  const resolve = share({ batch: 50, keep: 10_000 }, async (titles) =>
    (await query(titles, { prop: 'pageprops', ...(!database && { meta: 'siteinfo' }) })).map((page) => page?.title),
  );
  const read = share({ batch: 20, keep: 200 }, async (titles) => {
    const props = { prop: 'revisions|info|pageprops', rvprop: 'content', rvslots: 'main', inprop: 'url' };
    return Promise.all((await query(titles, props)).map((page) => page && toPage(page)));
  });
  const searchFor = (scope: Record<string, string>) =>
    share({ batch: 1, keep: 1000 }, async ([srsearch = '']) => {
      // Given one namespace, SQLite without statistics runs the match once for every page: 100 times slower at 8,000.
      const srnamespace = database === 'sqlite' ? '*' : '0';
      // A plain MediaWiki does not rank its hits, so many are taken and ranked here.
      const request = { list: 'search', srsearch, srnamespace, srlimit: '100', srprop: 'size', srinfo: '' };
      return [(await call(url, { ...request, ...scope }, hitsSchema)).query.search.filter((hit) => hit.ns === 0)];
    });
  const searches = { name: searchFor({}), text: searchFor({ srwhat: 'text' }) };

  return {
    resolve,
    read,
    async search(kind, words) {
      // Lower-case letters and digits alone are no operator, keyword or wildcard in any of MediaWiki's engines.
      const plain = new Set(words.flatMap((word) => word.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []));
      const search = [...plain].reduce(
        (all, word) => (all.length + word.length < MAX_SEARCH ? `${all} ${word}` : all),
        '',
      );
      return search ? searches[kind](search.trim()) : [];
    },
  };
}

/** Batches keys and remembers their values, in flight or recent. A failed batch is forgotten. */
function share<Value>(
  { batch, keep }: { batch: number; keep: number },
  load: (keys: readonly string[]) => Promise<Value[]>,
): (key: string) => Promise<Value> {
  const loader = new DataLoader(load, {
    maxBatchSize: batch,
    batchScheduleFn: (dispatch) => setTimeout(dispatch, batch > 1 ? BATCH_MS : 0),
    cacheMap: new LRUCache<string, Promise<Value>>({ max: keep, ttl: TTL_MS, ttlAutopurge: true }),
  });
  return (key) => loader.load(key);
}
