import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { SourceDocument } from '../../../domain/evidence.ts';
import type { FetchCache } from '../../storage/fetch-cache.ts';
import { findTerms } from '../../text/words.ts';
import { type Load, share, stored } from '../network/share.ts';
import type { CallApi } from './call-api.ts';
import { type Article, createArticleLoader } from './load-articles.ts';
import { readWikitext } from './read-wikitext.ts';
import { WIKI_ID } from './wiki-id.ts';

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
  resolve: Load<Article | undefined>;
  /** Undefined for a disambiguation page that no extension marks. */
  read(article: Article): Promise<Page | undefined>;
  /** A `name` search matches titles on a plain MediaWiki; CirrusSearch ranks whole pages for both kinds. */
  search(kind: 'name' | 'text', words: string[], signal?: AbortSignal): Promise<Hit[]>;
}

const AUTHORITY = 0.7;
const MAX_SEARCH = 250;

const hitsSchema = z.object({
  query: z.object({
    search: z.array(z.object({ title: z.string(), ns: z.number().default(0), size: z.number().default(0) })),
  }),
});

export function openWiki(url: string, language: string, call: CallApi, cache: FetchCache | undefined): Wiki {
  const lookUp = share(600, stored(cache, [url, 'title'], createArticleLoader(url, call)));
  /** Learnt from any title, fetched or cached. Every claim looks one up before it searches. */
  let database: string | undefined;
  /** Parsing is slow, so it waits until a page is wanted, and titles that lead to one article share it. */
  const pages = new LRUCache<string, { wikitext: string; page: Promise<Page | undefined> }>({ max: 200 });

  async function toPage({ title, url, date, wikitext }: Article): Promise<Page | undefined> {
    const text = await readWikitext(wikitext, title);
    if (!text) return undefined;
    const origin = { id: WIKI_ID + title, title, url, date, authority: AUTHORITY, private: false };
    const paragraphs = text.split('\n\n').map((paragraph) => findTerms(paragraph, language));
    return { title, document: { origin, text }, paragraphs };
  }

  function searchFor(scope: Record<string, string>): Load<Hit[]> {
    const search: Load<Hit[]> = async (srsearch, signal) => {
      // Given one namespace, SQLite without statistics runs the match once for every page: 100 times slower at 8,000.
      const srnamespace = database === 'sqlite' ? '*' : '0';
      // A plain MediaWiki does not rank its hits, so many are taken and ranked here.
      const request = { list: 'search', srsearch, srnamespace, srlimit: '100', srprop: 'size', srinfo: '', ...scope };
      return (await call(url, request, hitsSchema, signal)).query.search.filter((hit) => hit.ns === 0);
    };
    return share(1000, stored(cache, [url, scope], search));
  }
  const searches = { name: searchFor({}), text: searchFor({ srwhat: 'text' }) };

  return {
    async resolve(title, signal) {
      const found = await lookUp(title, signal);
      database ??= found.database;
      return found.article;
    },
    read(article) {
      const { title, wikitext } = article;
      const kept = pages.get(title);
      const page = kept?.wikitext === wikitext ? kept.page : toPage(article);
      pages.set(title, { wikitext, page });
      return page;
    },
    async search(kind, words, signal) {
      // Lower-case letters and digits alone are no operator, keyword or wildcard in any of MediaWiki's engines.
      const plain = new Set(words.flatMap((word) => word.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []));
      const search = [...plain].reduce(
        (all, word) => (all.length + word.length < MAX_SEARCH ? `${all} ${word}` : all),
        '',
      );
      return search ? searches[kind](search.trim(), signal) : [];
    },
  };
}
