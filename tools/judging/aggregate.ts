import { type Judgement, OUTCOMES } from '../../domain/judge.ts';
import { softmax } from '../learning/softmax.ts';

/** A learned pooling of several readings of one statement: a weight for each reading, and a bias for each outcome. */
export interface Pooling {
  weights: number[];
  bias: number[];
}

/**
 * Further readings cost over twice the first. Below this risk they turn about one verdict in forty, and a plain
 * contradiction needs no more evidence.
 */
export function isDoubtful({ refuted, unsupported }: Judgement): boolean {
  return refuted + unsupported > 0.2 && refuted < 0.97;
}

export function logsOf(judgement: Judgement): number[] {
  return OUTCOMES.map((outcome) => Math.log(judgement[outcome] + 1e-4));
}

/** The outcomes' probabilities, from each reading's logarithms of them. */
export function pool({ weights, bias }: Pooling, readings: number[][]): number[] {
  return softmax(
    bias.map((base, at) =>
      readings.reduce((sum, logs, reading) => sum + (weights[reading] ?? 0) * (logs[at] ?? 0), base),
    ),
  );
}

/** That one passage alone does not settle a claim says nothing of the rest, so the first reading then stands in. */
export function usable([first, wide, narrow]: Judgement[]): Judgement[] {
  return [first, wide, (narrow?.unsupported ?? 1) > 0.5 ? first : narrow] as Judgement[];
}

/** `all` are the first, the wide and the narrow reading. */
export function aggregate(pooling: Pooling, all: Judgement[]): Judgement {
  const readings = usable(all);
  const total = pooling.weights.reduce((sum, weight) => sum + Math.max(0, weight), 0);
  const suspicionOf = (word: number) =>
    readings.reduce(
      (sum, { words }, at) => sum + Math.max(0, pooling.weights[at] ?? 0) * (words[word]?.suspicion ?? 0),
      0,
    );
  const words = (readings[0]?.words ?? []).map((word, at) => ({ ...word, suspicion: suspicionOf(at) / total }));
  return toJudgement(pool(pooling, readings.map(logsOf)), words);
}

/** Rounded, so that a judgement reads the same from the cache. */
export function toJudgement(probabilities: number[], words: Judgement['words']): Judgement {
  const round = (probability: number) => Math.round(probability * 1e4) / 1e4;
  const [supported = 0, refuted = 0, unsupported = 0, notAClaim = 0] = probabilities.map(round);
  const rounded = words.map((word) => ({ ...word, suspicion: round(word.suspicion) }));
  return { supported, refuted, unsupported, notAClaim, words: rounded };
}
