import { FactmendError } from '../domain/errors.ts';
import type { Inference } from '../domain/inference.ts';
import type { Settings } from '../domain/settings.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import type { createJudges } from './create-judges.ts';
import type { openManipulation } from './open-manipulation.ts';

export interface LocalModels {
  encoders: Encoders;
  judges: ReturnType<typeof createJudges>;
  manipulation: ReturnType<typeof openManipulation>;
}

/** This machine's models, for one request. */
export function openInference(settings: Settings, models: LocalModels, signal: AbortSignal): Inference {
  const { encoders, judges, manipulation } = models;
  const used = new Set<string>();

  /** Without this model a fault is only left unmended, so its failure fails nothing. */
  async function findAnswers(question: string, passage: string) {
    signal.throwIfAborted();
    try {
      return await (await encoders.open(settings.answerer, 'answering')).findAnswers(question, passage);
    } catch (error) {
      if (error instanceof FactmendError) return [];
      throw error;
    }
  }

  return {
    async judgeFor(languages) {
      signal.throwIfAborted();
      const judge = await judges.judgeFor(languages);
      used.add(judge.fingerprint);
      return judge;
    },
    async embed(text) {
      signal.throwIfAborted();
      return (await encoders.open(settings.embedder, 'embedding')).embed(text);
    },
    async rank(query, passage) {
      signal.throwIfAborted();
      return (await encoders.open(settings.ranker, 'ranking')).rank(query, passage);
    },
    findAnswers: settings.answerer === 'none' ? undefined : findAnswers,
    findManipulation: manipulation.finder(judges.remember, signal),
    fingerprint: () => judges.fingerprint(used),
  };
}
