import { findCentres } from '../learning/k-means.ts';
import { createRandom } from '../learning/random.ts';
import { addScaled, concat, dot } from '../learning/vectors.ts';

/** The centres of each space's topics, one after another: `all`, `real`, `fake`, and `domain N`. */
export type Spaces = Record<string, Float32Array>;

const TOPICS = { whole: 32, domain: 8 };

export async function buildSpaces(news: { union: Float32Array; isFake: boolean; domain: number }[]): Promise<Spaces> {
  const random = createRandom(1);
  const centresOf = async (members: typeof news, count: number) => {
    const unions = members.map(({ union }) => union);
    return concat(...(await findCentres(unions, count, random)));
  };
  const spaces: Spaces = { all: await centresOf(news, TOPICS.whole) };
  for (const name of ['real', 'fake']) {
    const members = news.filter(({ isFake }) => isFake === (name === 'fake'));
    spaces[name] = await centresOf(members, TOPICS.whole);
  }
  for (const index of new Set(news.map(({ domain }) => domain))) {
    const members = news.filter(({ domain }) => domain === index);
    spaces[`domain ${index}`] = await centresOf(members, TOPICS.domain);
  }
  return spaces;
}

export interface Place {
  /** The nearest topics of the four spaces, weighted by their similarity, and then those similarities. */
  vector: Float32Array;
  /** The similarity of the nearest of them. */
  nearness: number;
}

/** Without a domain, the fourth space is that of all domains. */
export function placeInSpaces(union: Float32Array, spaces: Spaces, domain?: number): Place {
  const domains = Object.keys(spaces).filter((name) => name.startsWith('domain '));
  const nearest = [['all'], ['real'], ['fake'], domain === undefined ? domains : [`domain ${domain}`]].map((names) => {
    let best = { topic: union, similarity: -Infinity };
    for (const centres of names.map((name) => spaces[name] as Float32Array)) {
      for (let at = 0; at < centres.length; at += union.length) {
        const similarity = dot(union, centres, 0, at);
        if (similarity > best.similarity) best = { topic: centres.subarray(at, at + union.length), similarity };
      }
    }
    return best;
  });
  const similarities = Float32Array.from(nearest, ({ similarity }) => Math.max(similarity, 1e-3));
  const total = similarities.reduce((sum, similarity) => sum + similarity);
  const mixed = new Float32Array(union.length);
  for (const [at, { topic }] of nearest.entries()) addScaled(mixed, topic, (similarities[at] as number) / total);
  return { vector: concat(mixed, similarities), nearness: Math.max(...similarities) };
}
