import type { EvidenceQuery, EvidenceSource, FindDocuments, Passage, SourceDocument } from '../../domain/evidence.ts';
import { createPassageIndex } from './passage-index.ts';
import { splitPassages } from './passages/split-passages.ts';

/** The opening shows what the rest is about. */
const OPENING = 3;

/** Turns a finder of whole pages into evidence. Each page is split and indexed once, for as long as the finder keeps it. */
export function createOutsideSource(find: FindDocuments): EvidenceSource {
  const indexes = new WeakMap<SourceDocument, (query: EvidenceQuery) => Passage[]>();
  return {
    async search(query, signal) {
      return (await find(query, signal)).flatMap((page) => {
        const index = indexes.get(page) ?? indexPage(page, query.language);
        indexes.set(page, index);
        return index(query);
      });
    },
  };
}

function indexPage(page: SourceDocument, language: string): (query: EvidenceQuery) => Passage[] {
  const passages = splitPassages(page, language);
  const search = createPassageIndex(passages, language);
  return (query) => [...new Set([...passages.slice(0, OPENING), ...search(query)])];
}
