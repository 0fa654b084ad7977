import type { Settings } from '../domain/settings.ts';
import type { MatchModels } from '../tools/fact-checks/matching/ports.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { modelSettingFor } from './model-setting.ts';

export function openMatchModels(settings: Settings, encoders: Encoders, signal?: AbortSignal): MatchModels {
  const open: Encoders['open'] = async (model, use) => {
    signal?.throwIfAborted();
    return encoders.open(model, use);
  };
  return {
    async embedderFor(language) {
      const { weights, embed } = await open(
        language === 'en' ? settings.claimEmbedder : settings.embedder,
        'embedding',
      );
      return { space: weights, embed };
    },
    rank: async (query, passage) => (await open(settings.ranker, 'ranking')).rank(query, passage),
    async infer(pair, languages) {
      const { entailment, neutral, contradiction } = await (await open(settings[modelSettingFor(languages)])).encode(
        pair,
      );
      return { entailment, neutral, contradiction };
    },
  };
}
