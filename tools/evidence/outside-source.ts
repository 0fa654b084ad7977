import type { EvidenceQuery, EvidenceSource, FindDocuments, Passage, SourceDocument } from '../../domain/evidence.ts';
import { createPassageIndex } from './passage-index.ts';
import { splitPassages } from './passages/split-passages.ts';

/** Turns a finder of whole pages into evidence. Each page is split and indexed once, for as long as the finder keeps it. */
export function createOutsideSource(find: FindDocuments): EvidenceSource {
  const indexes = new WeakMap<SourceDocument, (query: EvidenceQuery) => Passage[]>();
  return {
    async search(query, signal) {
      return (await find(query, signal)).flatMap((page) => {
        const index = indexes.get(page) ?? createPassageIndex(splitPassages(page, query.language), query.language);
        indexes.set(page, index);
        return index(query);
      });
    },
  };
}
