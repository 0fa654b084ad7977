import { FactmendError } from '../domain/errors.ts';
import type { FindManipulation } from '../domain/manipulation.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { encodeWith } from '../tools/manipulation/encode-prose.ts';
import { headFileSchema, type ManipulationHead, unpackHead } from '../tools/manipulation/head.ts';
import { type KnownHead, SHIPPED_HEADS, shippedHeadFor } from '../tools/manipulation/shipped-heads.ts';
import { hashOf } from '../tools/storage/hash.ts';
import { headPath, readHeadFile } from '../tools/storage/head-store.ts';
import type { Remember } from '../tools/storage/result-cache.ts';
import { modelSettingFor } from './create-judges.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

/** Pairs each language with its head and model. Only the user's own head is read now. */
export function openManipulation(settings: ResolvedSettings, encoders: Encoders) {
  const own = settings.manipulationHead ? readOwn(headPath(settings.home, settings.manipulationHead)) : undefined;
  const heads = new Map<string, Promise<ManipulationHead>>();

  function load({ hash, read }: KnownHead): Promise<ManipulationHead> {
    const head = heads.get(hash) ?? read().then(unpackHead);
    heads.set(hash, head);
    return head;
  }

  return {
    /** Of the heads, for the fingerprint. */
    identity: hashOf([SHIPPED_HEADS, own?.hash]),

    finder(remember: Remember, signal?: AbortSignal): FindManipulation {
      return async (text, language, spans) => {
        const known = own?.language === language ? own : shippedHeadFor(language);
        if (!known) return null;
        if (!/[\p{L}\p{N}]/u.test(text)) return [];
        signal?.throwIfAborted();
        const model = settings[modelSettingFor([language])];
        const encoder = await encoders.open(model);
        if (encoder.weights !== known.encoder) {
          if (known !== own) return null;
          const problem = `was trained on other weights than ${model} has. Train it again, or use the model that it was trained on`;
          throw new FactmendError('model-unavailable', `The head ${own.file} ${problem}.`);
        }
        const encode = encodeWith((sentence, layers) => {
          signal?.throwIfAborted();
          return encoder.readLayers(sentence, layers);
        });
        return remember([known.hash, text, spans], async () => {
          const { screenProse } = await import('../tools/manipulation/screen-prose.ts');
          return screenProse(await load(known), encode, text, spans);
        });
      };
    },
  };
}

function readOwn(file: string): KnownHead & { file: string; language: string } {
  const content = readHeadFile(file, (json) => headFileSchema.parse(json), 'factmend train manipulation');
  const { encoder, language } = content;
  return { file, encoder, language, hash: hashOf(content), read: async () => content };
}
