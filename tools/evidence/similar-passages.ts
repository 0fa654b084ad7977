import type { Embed } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import type { EvidenceSource, Passage } from '../../domain/evidence.ts';
import { dot } from '../learning/vectors.ts';
import { contextOf, leadersOf } from './passage-index.ts';
import { fitsOnePremise } from './select-premise.ts';

const MOST_SIMILAR = 3;
/** Over 5 MB of text, and ten minutes on two cores. */
const MAX_PASSAGES = 100_000;
/** Embedded at once, so that other requests and a cancellation get their turn. */
const AT_ONCE = 256;

/** Words cannot find a passage in another language, so those are ranked by meaning, unless all can be read at once. */
export function withSimilarPassages(source: EvidenceSource, passages: Passage[], embed: Embed): EvidenceSource {
  if (fitsOnePremise(passages)) return source;
  const embedded = new Map<string, Promise<Float32Array[]>>();
  async function embedAll(foreign: Passage[]): Promise<Float32Array[]> {
    const texts = foreign.map((passage) => [...contextOf(passage).slice(-1), passage.text].join(': ').slice(0, 480));
    const vectors: Float32Array[] = [];
    while (vectors.length < texts.length) {
      const next = texts.slice(vectors.length, vectors.length + AT_ONCE);
      vectors.push(...(await Promise.all(next.map((text) => embed(text)))));
    }
    return vectors;
  }

  return {
    async search(query, signal) {
      const found = await source.search(query, signal);
      const foreign = passages.filter(({ language }) => language !== query.language);
      if (!foreign.length) return found;
      if (foreign.length > MAX_PASSAGES) {
        const message = `The sources hold more than ${MAX_PASSAGES} sentences in another language; send the relevant ones.`;
        throw new FactmendError('too-large', message);
      }
      const vectors = embedded.get(query.language) ?? embedAll(foreign);
      embedded.set(query.language, vectors);
      const [claim, others] = await Promise.all([embed(query.statement.slice(0, 480)), vectors]);
      const similarities = others.map((vector) => dot(vector, claim));
      const nearest = leadersOf(similarities, MOST_SIMILAR, Number.NEGATIVE_INFINITY).map((at) => ({
        passage: foreign[at] as Passage,
        similarity: similarities[at] as number,
      }));
      const rest = found.filter((passage) => !nearest.some((near) => near.passage === passage));
      return [...nearest.map(({ passage, similarity }) => ({ ...passage, similarity })), ...rest];
    },
  };
}
