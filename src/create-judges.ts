import { FactmendError } from '../domain/errors.ts';
import type { Judge } from '../domain/judge.ts';
import manifest from '../package.json' with { type: 'json' };
import { forEveryone } from '../tools/inference/caller.ts';
import type { Encoders, LocalEncoder } from '../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../tools/inference/models/layout.ts';
import { createJudge } from '../tools/judging/create-judge.ts';
import type { Head } from '../tools/judging/head.ts';
import { headFits } from '../tools/judging/head-fits.ts';
import { createProofreader } from '../tools/judging/proofread.ts';
import { fluencyHeadFor, headNameFor, loadHead, SHIPPED_HEADS } from '../tools/judging/shipped-heads.ts';
import { hashOf } from '../tools/storage/hash.ts';
import type { TrainedHead } from '../tools/storage/head-store.ts';
import { openResultCache, type ResultCache } from '../tools/storage/result-cache.ts';
import { modelSettingFor } from './model-setting.ts';
import { SETTING_NAMES } from './parse-setting.ts';
import type { ResolvedSettings } from './resolve-settings.ts';
import { tenantHome } from './tenant-home.ts';

/** A key, or a setting that changes no result or counts in the weights' fingerprint. */
const isIncidental = (name: string) =>
  /^(head|.*Head|config|threads|contact|tenant|home|databaseUrl|cache|.*Cache.*|.*Key)$/.test(name);

/** Pairs each model with its head and the result cache, when a language first needs it. `others` name other heads. */
export function createJudges(settings: ResolvedSettings, encoders: Encoders, own?: TrainedHead, others: string[] = []) {
  const recipe = [manifest.version, GRAPH_VERSION, settings.precision, SHIPPED_HEADS];
  const judgeFingerprint = (weights: string | null) => hashOf([recipe, weights === own?.encoder ? own.hash : weights]);
  const known = [...Object.values(SHIPPED_HEADS), ...(own ? [own] : [])].map(({ encoder }) =>
    judgeFingerprint(encoder),
  );
  const decisive = SETTING_NAMES.flatMap((name) => (isIncidental(name) ? [] : [[name, settings[name]]]));
  let judges = new WeakMap<LocalEncoder, Promise<Judge>>();
  let cache: Promise<ResultCache> | undefined;

  /** The shipped head stands in only for the other model, and only while the user's head has a model to serve. */
  async function headFor(encoder: LocalEncoder): Promise<Head> {
    if (own?.encoder === encoder.weights) {
      if (await headFits(own.head, encoder)) return own.head;
      throw misfit(own, 'has the wrong shape: it is damaged, or from another version. Train it again');
    }
    if (own && (await encoders.open(settings[own.setting])).weights !== own.encoder) {
      const cause = `was trained on other weights (of ${own.model}) than ${settings[own.setting]} has`;
      throw misfit(own, `${cause}. Set ${own.setting} to the model that it was trained on, or train it again`);
    }
    return loadHead(headNameFor(encoder.weights));
  }

  async function assemble(encoder: LocalEncoder): Promise<Judge> {
    const fluency = fluencyHeadFor(encoder.weights);
    const proofread = fluency && createProofreader(encoder, () => loadHead(fluency));
    const judge = { ...createJudge(encoder, await headFor(encoder), judgeFingerprint(encoder.weights)), proofread };
    if (!settings.resultCache) return judge;
    cache ??= openResultCache(tenantHome(settings));
    return (await cache).wrap(judge);
  }

  return {
    async judgeFor(languages: string[]): Promise<Judge> {
      const encoder = await encoders.open(settings[modelSettingFor(languages)]);
      const judge = judges.get(encoder) ?? forEveryone(() => assemble(encoder));
      judges.set(encoder, judge);
      // The failure may pass, as that of a download does.
      judge.catch(() => judges.delete(encoder));
      return judge;
    },

    /** For other results of these models. */
    async remember<Value>(identity: unknown, make: () => Promise<Value>): Promise<Value> {
      if (!settings.resultCache) return make();
      cache ??= openResultCache(tenantHome(settings));
      return (await cache).remember([recipe, identity], make);
    },

    /** Of all that decides a result. The default models' weights count even when unused, so that it is one per setup. */
    fingerprint(used: Iterable<string> = []): string {
      const weights = [...new Set([...known, ...used])].sort();
      return hashOf([weights, others, decisive]).slice(0, 16);
    },

    async close(): Promise<void> {
      const open = cache;
      cache = undefined;
      judges = new WeakMap();
      (await open)?.close();
    },
  };
}

function misfit({ file }: TrainedHead, problem: string): FactmendError {
  return new FactmendError('model-unavailable', `The head ${file} ${problem}.`);
}
