import { EMPTY } from '../domain/empty-evidence.ts';
import type { Embed, Rank } from '../domain/encoder.ts';
import { FactmendError, messageOf } from '../domain/errors.ts';
import type { EvidenceQuery, EvidenceSource, Passage, SourceDocument } from '../domain/evidence.ts';
import type { GraphEvidence } from '../domain/graph.ts';
import { type EvidenceKind, evidenceNamedBy, type Request } from '../domain/request.ts';
import { inTurns } from '../tools/evidence/in-turns.ts';
import { readRequestSources, userTurns } from '../tools/evidence/request-sources.ts';
import { withSimilarPassages } from '../tools/evidence/similar-passages.ts';
import { focusOnClaim } from './focus.ts';

export interface Gathered {
  passages: Passage[];
  /** Why some of the evidence that was asked for is missing. */
  failure: string | undefined;
  /** False when there was nowhere to look. */
  searched: boolean;
}

export interface Gatherer {
  kinds: EvidenceKind[];
  /** Whether the request's own sources are the only evidence, which makes an unsupported claim a fault. */
  closedWorld: boolean;
  /** What the request itself holds. Its sources are left out when they are not among the evidence. */
  given: { answer: string; language: string; turns: string[]; documents: SourceDocument[]; passages: Passage[] };
  gather(query: EvidenceQuery): Promise<Gathered>;
  /** Whether it asks Wikipedia, whose requests are rationed. */
  isRationed: boolean;
  /** Asks Wikipedia ahead of `gather`. */
  expect(query: EvidenceQuery): void;
}

export interface GatherOptions {
  outside: Record<Exclude<EvidenceKind, 'sources' | 'fact-checks' | 'graph'>, EvidenceSource>;
  graph?: GraphEvidence | undefined;
  /** For a request that names no evidence. */
  defaultEvidence: EvidenceKind[];
  embed: Embed;
  rank: Rank;
  signal?: AbortSignal | undefined;
}

const NO_EVIDENCE = 'There is no evidence to check against; give sources, or name corpus or wikipedia as evidence.';

export async function createGatherer(request: Request, language: string, options: GatherOptions): Promise<Gatherer> {
  const kinds = [...new Set(evidenceNamedBy(request) ?? options.defaultEvidence)];
  const own = kinds.includes('sources')
    ? await inTurns(readRequestSources(request, language), options.signal)
    : undefined;
  const graph = kinds.includes('graph') ? options.graph : undefined;
  const sources = kinds.flatMap((kind) => {
    // Fact-checks give ratings, not passages, and are heard before anything is gathered.
    if (kind === 'fact-checks') return [];
    if (kind === 'graph') return graph ?? [];
    const source =
      kind === 'sources'
        ? own && withSimilarPassages(own, own.passages, options.embed)
        : focusOnClaim(options.outside[kind], options.rank);
    return source ? (graph?.withSynonyms(source, kind === 'sources' || kind === 'corpus') ?? source) : [];
  });
  const { documents = [], passages = [] } = own ?? {};
  return {
    kinds,
    given: { answer: request.text, language, turns: userTurns(request), documents, passages },
    closedWorld: kinds.length === 1 && kinds[0] === 'sources',
    isRationed: kinds.includes('wikipedia'),
    expect: (query) => void options.outside.wikipedia.search(query, options.signal).catch(() => {}),
    async gather(query) {
      if (!sources.length && kinds.join() !== 'fact-checks')
        return { passages: [], failure: kinds.length ? EMPTY.sources : NO_EVIDENCE, searched: false };
      const results = await Promise.allSettled(sources.map((source) => source.search(query, options.signal)));
      const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
      // Without its model, the same evidence would give another result.
      const broken = errors.find((error) => error instanceof FactmendError && error.code === 'model-unavailable');
      if (broken) throw broken;
      return {
        passages: results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])),
        failure: errors.map(messageOf).join(' ') || undefined,
        searched: results.some((result) => result.status === 'fulfilled'),
      };
    },
  };
}
