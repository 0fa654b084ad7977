import type { SimilarTerm } from '../../domain/answerer.ts';
import type { Embed } from '../../domain/encoder.ts';
import type { Entity, Ontology } from '../../domain/ontology.ts';
import { dot } from '../learning/vectors.ts';
import { createNameIndex } from './names.ts';

const MOST_SIMILAR = 6;
/** The embedder reads no more. */
const LONGEST_TEXT = 300;

export type Dictionary = ReturnType<typeof createDictionary>;
export type EmbedAll = (texts: string[]) => Promise<Float32Array[]>;

export const embedEach =
  (embed: Embed): EmbedAll =>
  (texts) =>
    Promise.all(texts.map((text) => embed(text.slice(0, LONGEST_TEXT))));

/** The ontology's terms that have a class. They are embedded when the first similar ones are asked for. */
export function createDictionary({ entities, rejected }: Ontology, embedAll: EmbedAll) {
  const terms = entities.filter(({ classes }) => classes.length);
  const names = createNameIndex<Entity>();
  for (const term of terms) for (const name of term.names) names.add(name, term);
  const refusals = createNameIndex<string | undefined>();
  for (const { name, class: refused } of rejected) refusals.add(name, refused);
  let vectors: Promise<Float32Array[]> | undefined;

  return {
    find: names.find,
    lookUp: names.get,
    entryFor: (text: string, ofClass: string) => names.get(text).find(({ classes }) => classes.includes(ofClass)),
    /** The classes that a phrase was refused; undefined among them stands for all. */
    refusals: refusals.get,
    async similarTo(meaning: Float32Array): Promise<SimilarTerm[]> {
      vectors ??= embedAll(terms.map(({ names }) => names[0] ?? ''));
      // The failure may pass, as that of a download does.
      vectors.catch(() => (vectors = undefined));
      const best: { term: Entity; similarity: number }[] = [];
      for (const [at, vector] of (await vectors).entries()) {
        const similarity = dot(meaning, vector);
        if (similarity <= (best[MOST_SIMILAR - 1]?.similarity ?? -1)) continue;
        best.push({ term: terms[at] as Entity, similarity });
        best.sort((a, b) => b.similarity - a.similarity).splice(MOST_SIMILAR);
      }
      return best
        .flatMap(({ term, similarity }) =>
          term.classes.map((one) => ({ name: term.names[0] ?? '', class: one, similarity })),
        )
        .slice(0, MOST_SIMILAR);
    },
  };
}
