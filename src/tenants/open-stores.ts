import type { MatchRequest } from '../../domain/match.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { type Corpus, openCorpus } from '../open-corpus.ts';
import { type FactChecks, openFactChecks } from '../open-fact-checks.ts';
import { type Graph, type GraphReader, openGraph } from '../open-graph.ts';
import type { Outside } from '../open-outside.ts';
import type { ResolvedSettings } from '../resolve-settings.ts';
import { addSharedStores } from './add-shared-stores.ts';

export type Stores = ReturnType<typeof openStores>;

/** What a tenant may see of the operator's stores, beside the evidence that they give. */
export interface SharedStores {
  corpus: Pick<Corpus, 'list'>;
  factChecks: Pick<FactChecks, 'list'>;
  graph: Pick<Graph, 'list'>;
}

/** The three stores of `settings.tenant`, as a check uses them. Facts that are `beside` the graph's count as its own. */
function openStores(settings: ResolvedSettings, encoders: Encoders, outside: Outside, beside?: GraphReader) {
  const { corpus, evidence, isEmpty, close } = openCorpus(settings);
  const { factChecks, portsFor, search, close: closeFactChecks } = openFactChecks(settings, encoders, outside);
  const { close: closeGraph, ...knowledge } = openGraph(settings, beside);
  const match = async (request: MatchRequest, signal: AbortSignal, fingerprint: (used: string[]) => string) =>
    (await search()).match(request, signal, fingerprint);
  return {
    local: { corpus, evidence, isEmpty },
    earlier: { factChecks, portsFor, match },
    knowledge,
    close: () => Promise.all([close(), closeFactChecks(), closeGraph()]),
  };
}

/** The operator's stores, once for all tenants. Google is left to each tenant, since its answers are cached. */
export function openSharedStores(settings: ResolvedSettings, encoders: Encoders, outside: Outside): Stores {
  return openStores({ ...settings, tenant: undefined, googleKey: undefined }, encoders, outside);
}

export function openTenantStores(
  settings: ResolvedSettings,
  encoders: Encoders,
  outside: Outside,
  operators: Stores,
): Stores & { shared?: SharedStores } {
  if (settings.tenant === undefined) return openStores(settings, encoders, outside);
  const { local, earlier, knowledge } = operators;
  return {
    ...addSharedStores(openStores(settings, encoders, outside, knowledge.reader), operators),
    shared: { corpus: local.corpus, factChecks: earlier.factChecks, graph: knowledge.graph },
  };
}
