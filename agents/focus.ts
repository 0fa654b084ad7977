import type { Rank } from '../domain/encoder.ts';
import type { EvidenceQuery, EvidenceSource } from '../domain/evidence.ts';
import { placeOf } from '../tools/evidence/focused-passage.ts';
import { rankPassages } from '../tools/evidence/rank-passages.ts';
import { findLink } from '../tools/evidence/subjects/find-link.ts';
import { sortBySubject } from '../tools/evidence/subjects/sort-by-subject.ts';

/**
 * Narrows what an outside source finds down to the passages on the claim's subject, and marks the best of them. Where
 * they only name the subject, its own article is looked up too: in the same source, so that no other learns the name.
 */
export function focusOnClaim(source: EvidenceSource, rank: Rank): EvidenceSource {
  return {
    async search(query, signal) {
      const find = async (wanted: EvidenceQuery) => sortBySubject(wanted, await source.search(wanted, signal));
      const sorted = await find(query);
      const first = await rankPassages(query, sorted, rank);
      const link = findLink(query, first, sorted.referent);
      if (!link) return first;

      const { standings } = await find(link.query);
      const central = new Map([...standings].filter(([, { isCentral }]) => isCentral));
      const second = await rankPassages(link.query, { standings: central, referent: undefined }, rank);
      if (!second.length) return first;
      const titles = new Set(second.map(({ origin }) => origin.title));
      return [
        ...second.map((passage) => ({ ...passage, place: placeOf(passage) && placeOf(passage) + 1 })),
        ...first
          .filter(({ origin }) => !titles.has(origin.title))
          .map((passage) => ({ ...passage, place: passage === link.passage ? 1 : undefined })),
      ];
    },
  };
}
