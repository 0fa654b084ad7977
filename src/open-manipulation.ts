import { FactmendError } from '../domain/errors.ts';
import type { FindManipulation } from '../domain/manipulation.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { type EncodeSentence, encodeWith, mapSentences } from '../tools/manipulation/encode-prose.ts';
import { headFileSchema, type ManipulationHead, unpackHead } from '../tools/manipulation/head.ts';
import { type KnownHead, SHIPPED_HEADS, shippedHeadFor } from '../tools/manipulation/shipped-heads.ts';
import { hashOf } from '../tools/storage/hash.ts';
import { headPath, readHeadFile } from '../tools/storage/head-store.ts';
import type { Remember } from '../tools/storage/result-cache.ts';
import { modelSettingFor } from './model-setting.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

/** Pairs each language with its head and model. Only the user's own head is read now. */
export function openManipulation(settings: ResolvedSettings, encoders: Encoders) {
  const own = settings.manipulationHead ? readOwn(headPath(settings.home, settings.manipulationHead)) : undefined;
  const heads = new Map<string, Promise<ManipulationHead>>();
  const headFor = (language: string) => (own?.language === language ? own : shippedHeadFor(language));

  function load({ hash, read }: KnownHead): Promise<ManipulationHead> {
    const head = heads.get(hash) ?? read().then(unpackHead);
    heads.set(hash, head);
    return head;
  }

  return {
    /** Of the heads, for the fingerprint. */
    identity: hashOf([SHIPPED_HEADS, own?.hash]),

    /** For one request. */
    finder(remember: Remember, signal?: AbortSignal): FindManipulation {
      const ahead = new Map<string, Promise<Int8Array>>();

      async function open(known: KnownHead, language: string): Promise<EncodeSentence | undefined> {
        signal?.throwIfAborted();
        const model = settings[modelSettingFor([language])];
        const encoder = await encoders.open(model);
        if (encoder.weights !== known.encoder) {
          if (known !== own) return undefined;
          const problem = `was trained on other weights than ${model} has. Train it again, or use the model that it was trained on`;
          throw new FactmendError('model-unavailable', `The head ${own.file} ${problem}.`);
        }
        const encode = encodeWith((sentence, layers) => {
          signal?.throwIfAborted();
          return encoder.readLayers(sentence, layers);
        });
        return (sentence, layers) => ahead.get(sentence.text) ?? encode(sentence, layers);
      }

      const find: FindManipulation = async (text, language, spans) => {
        const known = headFor(language);
        if (!known) return null;
        if (!/[\p{L}\p{N}]/u.test(text)) return [];
        const encode = await open(known, language);
        if (!encode) return null;
        return remember([known.hash, text, spans], async () => {
          const { screenProse } = await import('../tools/manipulation/screen-prose.ts');
          return screenProse(await load(known), encode, text, spans);
        });
      };

      async function readAhead(part: string, language: string): Promise<void> {
        const known = headFor(language);
        const encode = known && (await open(known, language));
        if (!known || !encode) return;
        const [{ layers }, { readProse }] = await Promise.all([
          load(known),
          import('../tools/manipulation/read-prose.ts'),
        ]);
        await mapSentences(readProse(part, language), (sentence) => {
          const states = encode(sentence, layers);
          ahead.set(sentence.text, states);
          return states;
        });
      }
      // What fails here fails again at the end, where it is told.
      return Object.assign(find, {
        readAhead: (part: string, language: string) => readAhead(part, language).catch(() => {}),
      });
    },
  };
}

function readOwn(file: string): KnownHead & { file: string; language: string } {
  const content = readHeadFile(file, (json) => headFileSchema.parse(json), 'factmend train manipulation');
  const { encoder, language } = content;
  return { file, encoder, language, hash: hashOf(content), read: async () => content };
}
