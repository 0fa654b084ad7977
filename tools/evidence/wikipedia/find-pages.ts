import type { EvidenceQuery, FindDocuments, SourceDocument } from '../../../domain/evidence.ts';
import type { FetchCache } from '../../storage/fetch-cache.ts';
import { type ApiOptions, createApiCaller } from './call-api.ts';
import type { Article } from './load-articles.ts';
import { openWiki, type Page, type Wiki } from './open-wiki.ts';
import { chooseHits, rankPages } from './rank-pages.ts';
import { type Clues, readClues } from './read-clues.ts';

const MAX_PAGES = 4;
const PAGES_BY_TITLE = 5;
const PAGES_PER_SEARCH = 3;
/** A round of searches is spared when a page on the subject has this share of the statement's terms in a paragraph. */
const SETTLED = [0.6, 0.6, 0.4];
/** A page is left out unless the query has this share of its title, or it has this share of the query's terms. */
const RELATED = 0.5;

type Search = [kind: 'name' | 'text', words: string[]];

interface Subject {
  name: string;
  /** Whether no article has it as a title. */
  missing: boolean;
  proper: boolean;
}

/** Finds the few pages of a MediaWiki that are likeliest to settle a claim, best first. */
export function createWikipediaFinder({
  cache,
  ...options
}: ApiOptions & { cache?: FetchCache | undefined }): FindDocuments {
  const call = createApiCaller(options);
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
  const pages = new Map<string, Page>();

  const articles = (await Promise.all(clues.subjects.map(resolve))).map((spellings) => spellings.find(Boolean));
  const titles = articles.map((article) => article?.title);
  const named = [...new Set(titles.filter((title) => title !== undefined))];
  const readAndRank = async (wanted: (Article | undefined)[]) => {
    const read = await Promise.all(wanted.map((article) => article && wiki.read(article)));
    for (const page of read) if (page) pages.set(page.title, page);
    return rankPages([...pages.values()], named, clues, language);
  };
  const searchAndRank = async (searches: Search[]) => {
    const results = await Promise.all(searches.map((search) => wiki.search(...search, signal)));
    return readAndRank(await resolve(results.flatMap((hits) => chooseHits(hits, PAGES_PER_SEARCH, clues, language))));
  };

  const wanted = named.slice(0, PAGES_BY_TITLE);
  let ranked = await readAndRank(wanted.map((title) => articles[titles.indexOf(title)]));
  const subjects = clues.subjects.map((spellings, at) => {
    const title = titles[at];
    const name = spellings.at(-1) ?? '';
    // A disambiguation page that no extension marks shows only once it is read.
    const missing = title === undefined || (wanted.includes(title) && !pages.has(title));
    return { name, missing, proper: clues.proper.has(name) };
  });
  // Another page may seem to settle the claim, but the one on its subject is the authority.
  const main = subjects.slice(0, 2).filter(({ missing, proper }) => missing && proper);
  if (main.length > 0) ranked = await searchAndRank(main.map(({ name }) => ['name', [name]]));
  for (const [round, searches] of planSearches(subjects, clues).entries()) {
    if (ranked.some(({ coverage, aboutness }) => aboutness >= RELATED && coverage >= (SETTLED[round] ?? 0))) break;
    ranked = await searchAndRank(searches);
  }
  return ranked
    .filter(({ context, aboutness }) => Math.max(context, aboutness) >= RELATED)
    .slice(0, MAX_PAGES)
    .map(({ page }) => page.document);
}

/**
 * Rounds of searches, those that claims share first. Every engine wants all the words, and any name or number in the
 * statement may be wrong, so a search has few words, and no name is in all of them.
 */
function planSearches(subjects: Subject[], { names, keywords, questionKeywords }: Clues): Search[][] {
  const proper = subjects.filter((subject) => subject.proper);
  const [first = '', second = ''] = (proper.length > 0 ? proper : subjects).map(({ name }) => name);
  const missing = proper.filter((subject) => subject.missing).map(({ name }) => name);
  const other = names.filter((name) => name !== first).slice(0, 1);
  const text = (...words: string[]): Search[] => (words.filter(Boolean).length > 1 ? [['text', words]] : []);
  return [
    [...new Set([first, ...missing.slice(0, 3)])].map((name): Search => ['name', [name]]),
    [...text(first, second), ...text(first, ...questionKeywords.slice(0, 2))],
    [...text(first, keywords[0] ?? ''), ...text(...other, ...keywords.slice(0, other.length > 0 ? 1 : 2))],
  ];
}
