import type { PageSetup, Place } from '../../domain/page.ts';
import { LIMITS } from '../../domain/request.ts';
import type { Factmend } from '../factmend.ts';
import { remoteLlmHost } from '../open-llm.ts';
import { listBoth } from './stores/store-route.ts';

const hostOf = (url: string) => new URL(url.replaceAll('{language}.', '').replaceAll('{language}', 'en')).host;

/** Undefined for a damaged store. It is offered all the same, and its claims then say what is wrong with it. */
const total = (sizes: Promise<number[]>) =>
  sizes.then(
    (all) => all.reduce((sum, size) => sum + size, 0),
    () => undefined,
  );

/** What the review page may offer. Its defaults are the library's. */
export async function describeSetup({ settings, corpus, factChecks, graph, shared }: Factmend): Promise<PageSetup> {
  const { wikipediaUrl, searxngUrl, tavilyKey, tavilyUrl, googleKey, googleUrl, evidence } = settings;
  const documents = await total(listBoth(corpus, shared?.corpus, (collection) => collection.documents));
  const rated = await total(listBoth(factChecks, shared?.factChecks, (source) => source.factChecks));
  const graphFiles = await total(listBoth(graph, shared?.graph, () => 1));
  const provider = searxngUrl ?? (tavilyKey && tavilyUrl);
  const places: PageSetup['places'] = {
    ...(documents !== 0 && { corpus: { size: documents } }),
    ...((rated !== 0 || googleKey) && {
      'fact-checks': { size: rated, ...(googleKey && { host: hostOf(googleUrl) }) },
    }),
    ...(graphFiles !== 0 && { graph: { size: graphFiles } }),
    ...(evidence?.includes('retriever') && { retriever: {} }),
    wikipedia: { host: hostOf(wikipediaUrl) },
    ...(provider && { web: { host: hostOf(provider) } }),
  };
  // The owner of a corpus has not chosen to send anything outside.
  const usual: Place[] = places.corpus
    ? ['corpus', ...(googleKey ? [] : ['fact-checks' as const])]
    : ['wikipedia', 'fact-checks'];
  return {
    places,
    defaults: evidence?.filter((kind) => kind !== 'sources') ?? [...usual, ...(places.graph ? ['graph' as const] : [])],
    llmHost: remoteLlmHost(settings),
    longestText: LIMITS.text,
  };
}
