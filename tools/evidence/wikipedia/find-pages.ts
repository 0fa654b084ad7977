import type { EvidenceQuery, FindDocuments, SourceDocument } from '../../../domain/evidence.ts';
import type { FetchCache } from '../../storage/fetch-cache.ts';
import { type ApiOptions, createApiCaller } from './call-api.ts';
import type { Article } from './load-articles.ts';
import { openWiki, type Page, type Wiki } from './open-wiki.ts';
import { planSearches } from './plan-searches.ts';
import { chooseHits, rankPages } from './rank-pages.ts';
import { type Clues, readClues } from './read-clues.ts';

export interface WikiOptions extends ApiOptions {
  cache?: FetchCache | undefined;
}

const MAX_PAGES = 4;
const PAGES_BY_TITLE = 5;
const PAGES_PER_SEARCH = 3;
/** A page is left out unless the query has this share of its title, or it has this share of the query's terms. */
const RELATED = 0.5;

/** Finds the few pages of a MediaWiki that are likeliest to settle a claim, best first. */
export function createWikipediaFinder(options: WikiOptions, call = createApiCaller(options)): FindDocuments {
  const { cache } = options;
  const wikis = new Map<string, Wiki>();
  return async (query, signal) => {
    signal?.throwIfAborted();
    // The language becomes part of a host name.
    const language = /^[a-z]{2,3}$/.test(query.language) ? query.language : 'en';
    const wiki = wikis.get(language) ?? openWiki(options.url.replaceAll('{language}', language), language, call, cache);
    wikis.set(language, wiki);
    return findPages(wiki, { ...query, language }, signal);
  };
}

async function findPages(wiki: Wiki, query: EvidenceQuery, signal?: AbortSignal): Promise<SourceDocument[]> {
  const { language } = query;
  const clues = readClues(query);
  const resolve = (titles: string[]) => Promise.all(titles.map((title) => wiki.resolve(title, signal)));
  const candidates = chooseSubjects(query, clues);
  const articles = (await Promise.all(candidates.map(resolve))).map((spellings) => spellings.find(Boolean));
  const byTitle = new Map(articles.flatMap((article) => (article ? [[article.title, article]] : [])));
  const named = [...byTitle.keys()];

  const pages = new Map<string, Page>();
  async function readAndRank(wanted: (Article | undefined)[]) {
    const read = await Promise.all(wanted.map((article) => article && wiki.read(article)));
    for (const page of read) if (page) pages.set(page.title, page);
    return rankPages([...pages.values()], named, clues, language);
  }
  let ranked = await readAndRank([...byTitle.values()].slice(0, PAGES_BY_TITLE));

  // A disambiguation page that no extension marks shows only once it is read.
  const empty = named.slice(0, PAGES_BY_TITLE).filter((title) => !pages.has(title));
  const subjects = candidates.map((spellings, at) => {
    const name = spellings.at(-1) ?? '';
    const title = articles[at]?.title;
    return { name, title: title && empty.includes(title) ? undefined : title, proper: clues.proper.has(name) };
  });
  for (const searches of planSearches(query, subjects, clues, () => ranked)) {
    const results = await Promise.all(searches.map((search) => wiki.search(...search, signal)));
    const titles = results.flatMap((hits) => chooseHits(hits, PAGES_PER_SEARCH, clues, language));
    if (titles.length > 0) ranked = await readAndRank(await resolve(titles));
  }
  return ranked
    .filter(({ context, aboutness }) => Math.max(context, aboutness) >= RELATED)
    .slice(0, MAX_PAGES)
    .map(({ page }) => page.document);
}

/** A claim's ordinary words are a guess at its subject, which is not worth a title once the text has named some. */
function chooseSubjects({ question = '', topics }: EvidenceQuery, { subjects, proper }: Clues): string[][] {
  if (topics.length < 2) return subjects;
  const context = [question, ...topics].join().toLowerCase();
  return subjects.filter((spellings) =>
    spellings.some((one) => proper.has(one) || context.includes(one.toLowerCase())),
  );
}
