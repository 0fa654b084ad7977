import type { Encoder } from '../../domain/encoder.ts';
import type { JudgeInput, Proofread } from '../../domain/judge.ts';
import { encodeFeatures } from './features.ts';
import { type Head, runHead } from './head.ts';

/** A sentence with no evidence beside it. */
export function alone(statement: string, language: string): JudgeInput {
  return { statement, language, premise: '', premiseLanguage: language, evidenceTerms: [], questionTerms: [] };
}

/** A fluency head has the shape of a verdict head: its "refuted" means garbled, and its suspects are the seams. */
export function createProofreader(encoder: Encoder, load: () => Promise<Head>): Proofread {
  let loaded: Promise<Head> | undefined;
  return async (sentence, language) => {
    loaded ??= load();
    const head = await loaded;
    const features = await encodeFeatures(alone(sentence, language), encoder, head.layers);
    if (!features.words.length) return { garbled: 1, words: [] };
    const { probabilities, suspicions } = runHead(head, features);
    const words = features.words.map((word, at) => ({ ...word, suspicion: suspicions[at] ?? 0 }));
    return { garbled: 1 - (probabilities[0] ?? 0), words };
  };
}
