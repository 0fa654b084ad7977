import type { Embed } from '../../../domain/encoder.ts';
import type { Named, Relation } from '../../../domain/ontology.ts';
import { addScaled, dot, toUnit } from '../../learning/vectors.ts';
import { embedEach } from '../../ontology/dictionary.ts';
import { wordsOf } from '../../ontology/names.ts';

export type Meanings = ReturnType<typeof createMeanings>;

const MOST_LABELS = 3;
/** The cosine with a meaning seen in training at which a meaning starts to count as familiar. */
const STRANGE = 0.75;

/** A class or a relation as one vector: the mean of what its name, labels and description say. */
export function createMeanings(embed: Embed) {
  const known = new WeakMap<Named, Promise<Float32Array>>();

  async function meaningOf(named: Named | Relation): Promise<Float32Array> {
    const { name, labels, description } = named;
    const ends = (classes: string[]) => wordsOf(classes[0] ?? '');
    const whole = 'domain' in named ? `${ends(named.domain)} ${wordsOf(name)} ${ends(named.range)}`.trim() : undefined;
    const texts = new Set([wordsOf(name), whole, ...labels.slice(0, MOST_LABELS), description]);
    const vectors = await embedEach(embed)([...texts].flatMap((text) => text ?? []));
    const sum = new Float32Array(vectors[0]?.length ?? 0);
    // The name weighs as much as the rest, so that a reworded description moves the meaning little.
    const own = whole ? 2 : 1;
    for (const [at, vector] of vectors.entries())
      addScaled(sum, vector, at < own ? 1 / own : 1 / (vectors.length - own));
    return toUnit(sum);
  }

  return (named: Named): Promise<Float32Array> => {
    const meaning = known.get(named) ?? meaningOf(named);
    known.set(named, meaning);
    meaning.catch(() => known.delete(named));
    return meaning;
  };
}

/** From 0 to 1: how near a meaning is to one that the network was well trained on. `seen` holds those, row by row. */
export function familiarityOf(meaning: Float32Array, seen: Float32Array): number {
  let nearest = STRANGE;
  for (let at = 0; at < seen.length; at += meaning.length) nearest = Math.max(nearest, dot(meaning, seen, 0, at));
  return (nearest - STRANGE) / (1 - STRANGE);
}
