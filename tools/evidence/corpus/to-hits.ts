import type { CorpusHit, FoundDocument } from '../../../domain/corpus.ts';
import type { EvidenceQuery } from '../../../domain/evidence.ts';
import { matchPassages } from '../match-passages.ts';

/** The best passages of what a search found, ranked as a check ranks them. A private document shows only once. */
export function toHits(found: FoundDocument[], query: EvidenceQuery, limit: number): CorpusHit[] {
  const { all } = matchPassages(
    query,
    found.flatMap(({ passages }) => passages),
  );
  const best = Math.max(...found.map(({ score }) => score), Number.MIN_VALUE);
  return found
    .flatMap((document, rank) => {
      const own = all.filter(({ passage }) => passage.origin === document.origin).sort((a, b) => b.score - a.score);
      return own
        .filter(({ terms }, at) => at === 0 || (terms.length > 0 && !document.origin.private))
        .map(({ passage, score }, at) => {
          const leads = document.named !== undefined && rank === 0 && at === 0;
          return { passage, document, score: leads ? Number.MAX_VALUE : score * (1 + document.score / best) };
        });
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ passage: { origin, heading, quote }, document: { collection } }) =>
      origin.private
        ? { source: { id: origin.id, authority: origin.authority, private: true }, collection, heading: '', quote: '' }
        : { source: origin, collection, heading, quote },
    );
}
