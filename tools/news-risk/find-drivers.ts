import type { Driver } from '../../domain/news-risk.ts';
import type { Range } from '../../domain/text.ts';
import type { Result } from '../learning/network/tape.ts';
import { bucketOf, shareOf } from '../learning/sparse-logistic.ts';
import { dot } from '../learning/vectors.ts';
import { CUE_NAMES } from './cues.ts';
import { CUE_SCALE, type News } from './describe-news.ts';
import type { RiskHead } from './risk-head.ts';
import { findGrams } from './wording.ts';

const SHOWN = { word: 5, cue: 3 };
const WORDS = new Intl.Segmenter('und', { granularity: 'word' });

/** An input's push is its value times the slope of the log-odds, which is exact for the linear half of the head. */
export function findDrivers(
  head: RiskHead,
  news: News,
  inputs: Record<'tokens' | 'emotion' | 'style', Result>,
): Driver[] {
  const byCharacter = new Float32Array(news.text.length);
  const spread = ({ start, end }: Range, push: number) => {
    for (let at = start; at < end; at++) (byCharacter[at] as number) += push / (end - start);
  };
  const { data, slope, columns } = inputs.tokens;
  for (const [at, token] of news.tokens.entries()) spread(token, dot(data, slope, at * columns, at * columns, columns));
  for (const gram of findGrams(news.text)) {
    spread(gram, shareOf(news.row) * (head.linear[bucketOf(head.linear, news.row, gram.hash)] as number));
  }
  const pushes = new Map<string, number>();
  for (const { segment, index, isWordLike } of WORDS.segment(news.text)) {
    // A token takes in the space before it.
    const own = byCharacter.subarray(news.text[index - 1] === ' ' ? index - 1 : index, index + segment.length);
    if (isWordLike)
      pushes.set(
        segment,
        own.reduce((sum, push) => sum + push, pushes.get(segment) ?? 0),
      );
  }
  const words = Array.from(pushes, ([name, weight]): Driver => ({ kind: 'word', name, weight }));

  const cues = (['emotion', 'style'] as const)
    .flatMap((kind) => CUE_NAMES[kind].map((name, at) => ({ kind, name, slope: inputs[kind].slope[at] as number })))
    .map(({ kind, name, slope }, at): Driver => {
      const value = news.cues[at] as number;
      const weight = value * (slope + CUE_SCALE * (head.linear[at] as number));
      return { kind, name: `${name}: ${value > 0 ? 'high' : 'low'}`, weight };
    });

  return strongest([...strongest(words, SHOWN.word), ...strongest(cues, SHOWN.cue)]).map((driver) => ({
    ...driver,
    weight: Math.round(100 * head.sharpness * driver.weight) / 100,
  }));
}

function strongest(drivers: Driver[], count?: number): Driver[] {
  return drivers.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, count);
}
