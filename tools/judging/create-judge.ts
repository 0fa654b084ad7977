import type { Encoder } from '../../domain/encoder.ts';
import type { Judge } from '../../domain/judge.ts';
import { extractFeatures } from './features.ts';
import { harmonise } from './harmonise.ts';
import { type Head, runHead } from './head.ts';

const round = (probability: number) => Math.round(probability * 1e4) / 1e4;

export function createJudge(encoder: Encoder, head: Head, fingerprint: string): Judge {
  return {
    fingerprint,
    async judge(input) {
      const features = extractFeatures(input, await encoder.encode(harmonise(input), head.layers));
      if (!features.words.length) return { supported: 0, refuted: 0, unsupported: 0, notAClaim: 1, words: [] };
      const { probabilities, suspicions } = runHead(head, features);
      const [supported = 0, refuted = 0, unsupported = 0, notAClaim = 0] = probabilities.map(round);
      const words = features.words.map((word, at) => ({ ...word, suspicion: round(suspicions[at] ?? 0) }));
      return { supported, refuted, unsupported, notAClaim, words };
    },
  };
}
