import type { FindDocuments, SourceDocument } from '../../../domain/evidence.ts';
import type { FetchCache } from '../../storage/fetch-cache.ts';
import { findTerms } from '../../text/words.ts';
import { share, stored } from '../network/share.ts';
import { readClues } from '../wikipedia/read-clues.ts';
import type { PageReader } from './create-page-reader.ts';
import { type DomainRules, isAllowed } from './domain-rules.ts';
import { planSearches } from './plan-searches.ts';
import type { SearchWeb, WebResult } from './search-web.ts';
import { toDay } from './to-day.ts';

export interface WebOptions {
  search: SearchWeb;
  /** Tells one provider's cached searches from another's. */
  provider: string;
  readPage: PageReader['read'];
  rules: DomainRules;
  cache?: FetchCache | undefined;
}

interface Page {
  document: SourceDocument;
  /** The terms of each paragraph, with the title's. */
  paragraphs: Set<string>[];
}

/** Below Wikipedia's. A snippet may be cut in mid-sentence, so it counts for less than a page. */
const AUTHORITY = { page: 0.4, snippet: 0.3 };
const PAGES_PER_SEARCH = 3;
const MAX_PAGES = 4;
const MAX_TITLE = 200;
/** The share of the claim's words that a paragraph needs for its page to be kept, and to spare further searches. */
const RELATED = 0.3;
const SETTLED = 0.6;

/** Finds the few web pages that are likeliest to settle a claim, best first. */
export function createWebFinder({ search, provider, readPage, rules, cache }: WebOptions): FindDocuments {
  const searchOnce = share(
    1000,
    stored(cache, [provider, rules], (key, signal) => search(...(JSON.parse(key) as [string, string]), signal)),
  );
  const readStored = stored(cache, ['page', rules], readPage);
  // A page that fails is remembered in memory, so that it delays one claim, and not on disk, so that it may recover.
  const readOnce = share(200, (url, signal) => readStored(url, signal).catch(() => undefined));
  const open = share(200, async (key, signal) => {
    const [result, language] = JSON.parse(key) as [WebResult, string];
    const page = await readOnce(result.url, signal);
    return page?.text
      ? toPage(result, page.text, toDay(page.date), AUTHORITY.page, language)
      : toPage(result, result.snippet, undefined, AUTHORITY.snippet, language);
  });

  return async (query, signal) => {
    const { language } = query;
    const clues = readClues(query);
    // The page that refutes a number lacks it.
    const wanted = [...clues.statementTerms].filter((term) => !/^\d/.test(term));
    const coverageOf = ({ paragraphs }: Page) =>
      paragraphs.reduce((most, terms) => Math.max(most, wanted.filter((term) => terms.has(term)).length), 0) /
      Math.max(1, wanted.length);
    const seen = new Set<string>();
    const found: { document: SourceDocument; coverage: number }[] = [];

    for (const words of planSearches(clues)) {
      const results = await searchOnce(JSON.stringify([words, language]), signal);
      const chosen: WebResult[] = [];
      for (const result of results) {
        if (chosen.length === PAGES_PER_SEARCH || !isAllowed(result.url, rules)) continue;
        const url = new URL(result.url).href.replace(/#.*/, '');
        if (!seen.has(url) && seen.add(url)) chosen.push({ ...result, url });
      }
      const pages = await Promise.all(chosen.map((result) => open(JSON.stringify([result, language]), signal)));
      found.push(...pages.map((page) => ({ document: page.document, coverage: wanted.length ? coverageOf(page) : 1 })));
      if (found.some(({ coverage }) => coverage >= SETTLED)) break;
    }
    return found
      .filter(({ document, coverage }) => document.text && coverage >= RELATED)
      .sort((a, b) => b.coverage - a.coverage)
      .slice(0, MAX_PAGES)
      .map(({ document }) => document);
  };
}

function toPage(result: WebResult, text: string, day: string | undefined, authority: number, language: string): Page {
  const { url } = result;
  const title = result.title.slice(0, MAX_TITLE);
  const date = day ?? toDay(result.date);
  const origin = { id: `web:${url}`, title: title || undefined, url, date, authority, private: false };
  const paragraphs = text ? text.split('\n\n').map((paragraph) => findTerms(`${title}\n${paragraph}`, language)) : [];
  return { document: { origin, text }, paragraphs };
}
