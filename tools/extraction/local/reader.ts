import type { Excerpt, RankPhrases } from '../../../domain/answerer.ts';
import type { Named } from '../../../domain/ontology.ts';
import { createTape, usingWeights, type Value, type Weights } from '../../learning/network/tape.ts';
import { familiarityOf, type Meanings } from './meanings.ts';
import {
  type Item,
  narrowTokens,
  type OptionHead,
  phraseItem,
  scoreOptions,
  scorePhrases,
  spanChances,
} from './network.ts';

/** What the network makes of one item. */
export interface Impression {
  own: number;
  options: Map<Named, { score: number; familiarity: number }>;
}

export interface Reader {
  rank: RankPhrases;
  weigh(name: OptionHead, excerpt: Excerpt, items: Item[], options: Named[]): Promise<Impression[]>;
}

/** Runs the network on one excerpt at a time, so that a result never depends on what else is being read. */
export function createReader(
  weights: Weights,
  read: (excerpt: Excerpt) => Promise<Value>,
  meaningOf: Meanings,
): Reader {
  const narrowed = new WeakMap<Excerpt, Promise<Value>>();
  const familiarities = new WeakMap<Named, number>();
  const open = () => createTape(usingWeights(weights));

  function tokensOf(excerpt: Excerpt): Promise<Value> {
    const tokens =
      narrowed.get(excerpt) ??
      read(excerpt).then(async (states) => ({ ...(await narrowTokens(await open(), states)), slope: undefined }));
    narrowed.set(excerpt, tokens);
    return tokens;
  }

  return {
    async rank(excerpt, phrases) {
      if (!phrases.length) return [];
      const count = excerpt.tokens.length;
      const items = phrases.map((phrase) => phraseItem(phrase, count));
      const { data } = await scorePhrases(await open(), await tokensOf(excerpt), items);
      return spanChances(
        phrases.map(({ tokens }) => tokens),
        data,
        count,
      );
    },
    async weigh(name, excerpt, items, options) {
      if (!items.length) return [];
      const meanings = await Promise.all(options.map(meaningOf));
      for (const [at, option] of options.entries()) {
        if (familiarities.has(option)) continue;
        familiarities.set(
          option,
          familiarityOf(
            meanings[at] as Float32Array,
            weights[name === 'pair' ? 'pair seen' : 'class seen'] as Float32Array,
          ),
        );
      }
      const ranges = items.map(() => ({ start: 0, end: options.length }));
      const scores = await scoreOptions(await open(), name, await tokensOf(excerpt), items, { meanings, ranges });
      return items.map((_, row) => ({
        own: scores.own.data[row] as number,
        options: new Map(
          options.map((option, at) => [
            option,
            {
              score: scores.options.data[row * options.length + at] as number,
              familiarity: familiarities.get(option) ?? 0,
            },
          ]),
        ),
      }));
    },
  };
}
