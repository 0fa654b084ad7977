import { availableParallelism } from 'node:os';
import type { Encoder } from '../../domain/encoder.ts';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { InferenceProcess } from './inference-process.ts';
import { type ModelStoreOptions, prepareModel } from './models/model-store.ts';

export type EncodersOptions = Omit<ModelStoreOptions, 'signal' | 'build'> & { threads?: number | undefined };

export interface LocalEncoder extends Encoder {
  /** Loads the model now; otherwise the first pair does. */
  load(): Promise<void>;
}

export interface Encoders {
  /** Downloads and builds the model if needed. */
  open(model: string): Promise<LocalEncoder>;
  /** Stops the inference process and any download. */
  close(): void;
}

/** How long a model that could not be had fails at once, so that a batch does not ask the hub for every line. */
const RETRY_AFTER_MS = 5_000;

export function createEncoders(options: EncodersOptions): Encoders {
  const inference = new InferenceProcess(options.threads ?? Math.min(8, availableParallelism()));
  const opened = new Map<string, Promise<LocalEncoder>>();
  let closing = new AbortController();

  async function prepare(model: string): Promise<LocalEncoder> {
    const fail = (error: unknown): never => {
      if (error instanceof FactmendError && error.code === 'too-large') throw error;
      const message = `The model ${model} cannot be used: ${messageOf(error).replace(/\.?\s*$/, '.')}`;
      throw new FactmendError('model-unavailable', message, { cause: error });
    };
    const build: ModelStoreOptions['build'] = (job) => inference.call('build', job);
    const files = await prepareModel(model, { ...options, signal: closing.signal, build }).catch(fail);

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
    };
  }

  return {
    open(model) {
      let encoder = opened.get(model);
      if (!encoder) {
        encoder = prepare(model);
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
