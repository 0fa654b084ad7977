import type { Encoder, Encoding } from '../../domain/encoder.ts';
import type { Judge, JudgeInput, Judgement } from '../../domain/judge.ts';
import { softmax } from '../learning/softmax.ts';
import { splitSentences } from '../text/split-sentences.ts';
import { logsOf, toJudgement } from './aggregate.ts';
import { extractFeatures, type Features } from './features.ts';
import { harmonise } from './harmonise.ts';
import { type Head, runHead } from './head.ts';

/** What the NLI model's own opinion counts for, beside the head's 1, where it knows better. */
const MODEL_WEIGHT = 0.35;

export function createJudge(encoder: Encoder, head: Head, fingerprint: string): Judge {
  return {
    fingerprint,
    async judge(input) {
      const encoding = await encoder.encode(harmonise(input), head.layers);
      const judgement = judgeFeatures(head, extractFeatures(input, encoding));
      return modelKnowsBetter(input) ? withModelOpinion(judgement, encoding) : judgement;
    },
  };
}

export function judgeFeatures(head: Head, features: Features): Judgement {
  if (!features.words.length) return { supported: 0, refuted: 0, unsupported: 0, notAClaim: 1, words: [] };
  const { probabilities, suspicions } = runHead(head, features);
  const words = features.words.map((word, at) => ({ ...word, suspicion: suspicions[at] ?? 0 }));
  return toJudgement(probabilities, words);
}

/** The model learned from single sentences in many languages, and the heads mostly from English. */
function modelKnowsBetter({ language, premise, premiseLanguage }: JudgeInput): boolean {
  return language !== 'en' && premiseLanguage === language && splitSentences(premise, language).length === 1;
}

/** The model cannot tell what is no claim, so that share stays. */
function withModelOpinion(judgement: Judgement, { entailment, contradiction, neutral }: Encoding): Judgement {
  const logs = logsOf(judgement);
  const opinion = [entailment, contradiction, neutral].map((probability) => Math.log(probability + 1e-4));
  const shares = softmax(opinion.map((log, at) => (logs[at] as number) + MODEL_WEIGHT * log));
  const { notAClaim, words } = judgement;
  return toJudgement([...shares.map((share) => share * (1 - notAClaim)), notAClaim], words);
}
