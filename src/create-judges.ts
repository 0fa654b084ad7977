import type { Judge } from '../domain/judge.ts';
import manifest from '../package.json' with { type: 'json' };
import type { Encoders, LocalEncoder } from '../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../tools/inference/models/layout.ts';
import { createJudge } from '../tools/judging/create-judge.ts';
import { headNameFor, loadHead, SHIPPED_HEADS } from '../tools/judging/shipped-heads.ts';
import { hashOf } from '../tools/storage/hash.ts';
import { openResultCache, type ResultCache } from '../tools/storage/result-cache.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

/** Pairs each model with its head and the result cache, when a language first needs it. */
export function createJudges(settings: ResolvedSettings, encoders: Encoders) {
  const recipe = [manifest.version, GRAPH_VERSION, settings.precision, SHIPPED_HEADS];
  const judgeFingerprint = (weights: string | null) => hashOf([recipe, weights]);
  const shipped = Object.values(SHIPPED_HEADS).map(({ encoder }) => judgeFingerprint(encoder));
  const judges = new WeakMap<LocalEncoder, Promise<Judge>>();
  let cache: Promise<ResultCache> | undefined;

  async function assemble(encoder: LocalEncoder): Promise<Judge> {
    const judge = createJudge(encoder, await loadHead(headNameFor(encoder.weights)), judgeFingerprint(encoder.weights));
    if (!settings.resultCache) return judge;
    cache ??= openResultCache(settings.home);
    return (await cache).wrap(judge);
  }

  return {
    async judgeFor(languages: string[]): Promise<Judge> {
      const isEnglish = languages.every((language) => language === 'en');
      const encoder = await encoders.open(isEnglish ? settings.model : settings.multilingualModel);
      const judge = judges.get(encoder) ?? assemble(encoder);
      judges.set(encoder, judge);
      return judge;
    },

    /** Of all that decides a result. The default models' weights count even when unused, so that it is one per setup. */
    fingerprint(used: Iterable<string> = []): string {
      const { model, multilingualModel, strictness, evidence, wikipediaUrl } = settings;
      const weights = [...new Set([...shipped, ...used])].sort();
      return hashOf([weights, model, multilingualModel, strictness, evidence, wikipediaUrl]).slice(0, 16);
    },

    async close(): Promise<void> {
      const open = cache;
      cache = undefined;
      (await open)?.close();
    },
  };
}
