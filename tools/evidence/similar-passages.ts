import type { Embed } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import type { EvidenceSource, Passage } from '../../domain/evidence.ts';
import { dot } from '../learning/vectors.ts';
import { contextOf } from './passage-index.ts';
import { fitsOnePremise } from './select-premise.ts';

const MOST_SIMILAR = 3;
/** About 500 KB of text, and half a minute on two cores. */
const MAX_PASSAGES = 5_000;

/** Words cannot find a passage in another language, so those are ranked by meaning, unless all can be read at once. */
export function withSimilarPassages(source: EvidenceSource, passages: Passage[], embed: Embed): EvidenceSource {
  if (fitsOnePremise(passages)) return source;
  const vectors = new Map<Passage, Promise<Float32Array>>();
  const vectorOf = (passage: Passage) => {
    const vector =
      vectors.get(passage) ?? embed([...contextOf(passage).slice(-1), passage.text].join(': ').slice(0, 480));
    vectors.set(passage, vector);
    return vector;
  };

  return {
    async search(query, signal) {
      const found = await source.search(query, signal);
      const foreign = passages.filter(({ language }) => language !== query.language);
      if (!foreign.length) return found;
      if (foreign.length > MAX_PASSAGES) {
        const message = `The sources hold more than ${MAX_PASSAGES} sentences in another language; send the relevant ones.`;
        throw new FactmendError('too-large', message);
      }
      const [claim, ...others] = await Promise.all([embed(query.statement.slice(0, 480)), ...foreign.map(vectorOf)]);
      const nearest = others
        .map((vector, at) => ({ passage: foreign[at] as Passage, similarity: dot(vector, claim) }))
        .sort((a, b) => b.similarity - a.similarity)
        .slice(0, MOST_SIMILAR);
      const rest = found.filter((passage) => !nearest.some((near) => near.passage === passage));
      return [...nearest.map(({ passage, similarity }) => ({ ...passage, similarity })), ...rest];
    },
  };
}
