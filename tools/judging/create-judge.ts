import type { Encoder } from '../../domain/encoder.ts';
import type { Judge, Judgement } from '../../domain/judge.ts';
import { toJudgement } from './aggregate.ts';
import { encodeFeatures, type Features } from './features.ts';
import { type Head, runHead } from './head.ts';

export function createJudge(encoder: Encoder, head: Head, fingerprint: string): Judge {
  return {
    fingerprint,
    judge: async (input) => judgeFeatures(head, await encodeFeatures(input, encoder, head.layers)),
  };
}

export function judgeFeatures(head: Head, features: Features): Judgement {
  if (!features.words.length) return { supported: 0, refuted: 0, unsupported: 0, notAClaim: 1, words: [] };
  const { probabilities, suspicions } = runHead(head, features);
  const words = features.words.map((word, at) => ({ ...word, suspicion: suspicions[at] ?? 0 }));
  return toJudgement(probabilities, words);
}
