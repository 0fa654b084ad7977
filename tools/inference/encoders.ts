import { availableParallelism } from 'node:os';
import type { Embed, Encoder, FindAnswers, Rank, ReadLayers, ReadStates } from '../../domain/encoder.ts';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { ModelProgress } from '../../domain/events.ts';
import type { Look } from '../../domain/pictures.ts';
import { InferenceProcess } from './inference-process.ts';
import { CHECKS_BY_USE, type ModelUse } from './models/model-config.ts';
import { entryFolder } from './models/model-entries.ts';
import { type ModelStoreOptions, prepareModel } from './models/model-store.ts';

export type EncodersOptions = Omit<ModelStoreOptions, 'signal' | 'build' | 'accept'> & { threads?: number | undefined };

export interface LocalEncoder extends Encoder {
  /** Loads the model now; otherwise the first pair does. */
  load(): Promise<void>;
  /** For a sentence embedder, in place of `encode`. */
  embed: Embed;
  /** For a sentence embedder too. */
  readStates: ReadStates;
  /** For a model whose graph was built from safetensors. */
  readLayers: ReadLayers;
  /** For a model opened for `answering`. */
  findAnswers: FindAnswers;
  /** For a model opened for `ranking`. */
  rank: Rank;
  /** For a model opened for `captioning`. */
  look: Look;
}

export interface Encoders {
  /** Downloads and builds the model if needed. */
  open(model: string, use?: ModelUse): Promise<LocalEncoder>;
  /** Starts the inference process ahead of its first use. */
  start(): void;
  /** The latest step of each model that is being downloaded or built. */
  progress(): ModelProgress[];
  /** Makes the next `open` look at the model's files again. */
  forget(model: string): void;
  /** Stops the inference process and any download. Encoders opened before it reject from then on. */
  close(): void;
}

/** How long a model that could not be had fails at once, so that a batch does not ask the hub for every line. */
const RETRY_AFTER_MS = 5_000;

export function createEncoders(options: EncodersOptions): Encoders {
  const inference = new InferenceProcess(options.threads ?? Math.min(8, availableParallelism()));
  const opened = new Map<string, Promise<LocalEncoder>>();
  const preparing = new Map<string, ModelProgress>();
  let closing = new AbortController();

  function onProgress(progress: ModelProgress): void {
    if (progress.stage !== 'ready') preparing.set(progress.model, progress);
    try {
      options.onProgress(progress);
    } catch {
      // One caller's broken display must not fail the work that all callers share.
    }
  }

  async function prepare(
    model: string,
    accept: ModelStoreOptions['accept'],
    forget: () => void,
  ): Promise<LocalEncoder> {
    const { signal } = closing;
    const fail = (error: unknown): never => {
      if (error instanceof FactmendError && error.code === 'too-large') throw error;
      const message = `The model ${model} cannot be used: ${messageOf(error).replace(/\.?\s*$/, '.')}`;
      throw new FactmendError('model-unavailable', message, { cause: error });
    };
    // Work from before a close must not start a new process.
    const call: InferenceProcess['call'] = (operation, input) =>
      signal.aborted ? (Promise.reject(signal.reason) as never) : inference.call(operation, input);
    const build: ModelStoreOptions['build'] = (job) => call('build', job);
    const files = await prepareModel(model, { ...options, signal, onProgress, build, accept })
      .finally(() => preparing.delete(model))
      .catch(fail);
    if (signal.aborted) fail(signal.reason);

    let loading: Promise<void> | undefined;
    const load = () => {
      loading ??= call('load', files).then(
        (runtime) => onProgress({ stage: 'ready', model, runtime }),
        (error) => {
          loading = undefined;
          forget();
          fail(`${messageOf(error)}; if its files are damaged, run: factmend models remove ${model}`);
        },
      );
      return loading;
    };
    const ask: InferenceProcess['call'] = (operation, input) =>
      load().then((): Promise<unknown> => call(operation, input).catch(fail)) as never;
    return {
      weights: files.sha256,
      load,
      encode: (pair, layers) => ask('encode', { files, pair, layers }),
      embed: (text) => ask('embed', { files, text }),
      readLayers: (text, layers) => ask('readLayers', { files, text, layers }),
      readStates: (text) => ask('readStates', { files, text }),
      look: (pixels, texts) => ask('look', { files, pixels, texts }),
      findAnswers: (question, passage) => ask('findAnswers', { files, question, passage }),
      rank: (query, passage) => ask('rank', { files, query, passage }),
    };
  }

  return {
    open(model, use = 'nli') {
      const key = entryFolder(options.cache, model);
      let encoder = opened.get(key);
      if (!encoder) {
        const forget = () => opened.get(key) === encoder && opened.delete(key);
        encoder = prepare(model, CHECKS_BY_USE[use], forget);
        encoder.catch(() => setTimeout(forget, RETRY_AFTER_MS).unref());
        opened.set(key, encoder);
      }
      return encoder;
    },
    start: () => inference.start(),
    progress: () => [...preparing.values()],
    forget: (model) => void opened.delete(entryFolder(options.cache, model)),
    close() {
      closing.abort(new Error('it was closed'));
      closing = new AbortController();
      opened.clear();
      inference.close();
    },
  };
}
