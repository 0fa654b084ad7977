import { availableParallelism } from 'node:os';
import type { Embed, Encoder } from '../../domain/encoder.ts';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { InferenceProcess } from './inference-process.ts';
import { readLabels } from './models/model-config.ts';
import { type ModelStoreOptions, prepareModel } from './models/model-store.ts';

export type EncodersOptions = Omit<ModelStoreOptions, 'signal' | 'build' | 'accept'> & { threads?: number | undefined };

export interface LocalEncoder extends Encoder {
  /** Loads the model now; otherwise the first pair does. */
  load(): Promise<void>;
  /** For a sentence embedder, in place of `encode`. */
  embed: Embed;
}

export interface Encoders {
  /** Downloads and builds the model if needed. */
  open(model: string, use?: 'nli' | 'embedding'): Promise<LocalEncoder>;
  /** Stops the inference process and any download. */
  close(): void;
}

/** How long a model that could not be had fails at once, so that a batch does not ask the hub for every line. */
const RETRY_AFTER_MS = 5_000;

export function createEncoders(options: EncodersOptions): Encoders {
  const inference = new InferenceProcess(options.threads ?? Math.min(8, availableParallelism()));
  const opened = new Map<string, Promise<LocalEncoder>>();
  let closing = new AbortController();

  async function prepare(model: string, accept: ModelStoreOptions['accept']): Promise<LocalEncoder> {
    const fail = (error: unknown): never => {
      if (error instanceof FactmendError && error.code === 'too-large') throw error;
      const message = `The model ${model} cannot be used: ${messageOf(error).replace(/\.?\s*$/, '.')}`;
      throw new FactmendError('model-unavailable', message, { cause: error });
    };
    const build: ModelStoreOptions['build'] = (job) => inference.call('build', job);
    const files = await prepareModel(model, { ...options, signal: closing.signal, build, accept }).catch(fail);

    let loading: Promise<void> | undefined;
    const load = () => {
      loading ??= inference.call('load', files).then(
        (runtime) => options.onProgress({ stage: 'ready', model, runtime }),
        (error) => {
          loading = undefined;
          fail(`${messageOf(error)}; if its files are damaged, run: factmend models remove ${model}`);
        },
      );
      return loading;
    };
    return {
      weights: files.sha256,
      load,
      async encode(pair, layers) {
        await load();
        return inference.call('encode', { files, pair, layers }).catch(fail);
      },
      async embed(text) {
        await load();
        return inference.call('embed', { files, text }).catch(fail);
      },
    };
  }

  return {
    open(model, use = 'nli') {
      let encoder = opened.get(model);
      if (!encoder) {
        encoder = prepare(model, use === 'nli' ? readLabels : () => {});
        encoder.catch(() => setTimeout(() => opened.delete(model), RETRY_AFTER_MS).unref());
        opened.set(model, encoder);
      }
      return encoder;
    },
    close() {
      closing.abort(new Error('it was closed'));
      closing = new AbortController();
      opened.clear();
      inference.close();
    },
  };
}
