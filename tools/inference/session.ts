import { overLength, type Pair } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import { createBatchQueue } from './batch-queue.ts';
import { type Batch, type Job, type Model, openExport, openLayers } from './forward.ts';
import type { Lanes } from './lanes.ts';
import { layerName } from './models/layout.ts';
import { maxTokens } from './models/model-config.ts';
import type { ModelFiles } from './models/model-store.ts';
import { cutHypothesis, loadTokenizer, type TokenizedPair } from './tokenize.ts';

/** One input's share of a run. */
export interface Run extends TokenizedPair {
  /** Some rows of an output: one per token, or one in all. Empty when the graph has no such output. */
  rows(output: string, first: number, count: number): Float32Array;
}

export interface Session {
  /** An input past the model's length is refused, unless `cut` lets the end of its hypothesis go. */
  (input: Pair | string, outputs: string[], options?: { cut: boolean }): Promise<Run>;
  kind: Model['kind'];
}

/** Larger batches run no faster, and keep others waiting. */
const BATCH_TOKENS = 192;

/** Loads a model, for the inference process. It runs no layer after the last whose output is wanted. */
export async function openSession(files: ModelFiles, lanes: Lanes): Promise<Session> {
  const { config, built } = files;
  const limit = maxTokens(config);
  const names = Array.from({ length: config.num_hidden_layers - 1 }, (_, at) => layerName(at + 1));
  const layerOf = (output: string) => names.indexOf(output) + 1 || config.num_hidden_layers;
  const [model, tokenize] = await Promise.all([(built ? openLayers : openExport)(files, lanes), loadTokenizer(files)]);

  // Nothing is padded: only inputs of one length run together. A ready export may scale its activations per batch, so
  // its inputs go one at a time.
  const enqueue = createBatchQueue<Job, Run>(
    ({ ids, outputs }) => ({
      group: `${ids.length} ${outputs}`,
      size: built ? Math.max(1, Math.floor(BATCH_TOKENS / ids.length)) : 1,
      // A long input that starts last leaves the other lanes idle.
      urgency: ids.length,
    }),
    runBatch,
    built ? lanes.capacity : 1,
  );

  async function runBatch(jobs: Job[]): Promise<Run[]> {
    const results = await model.forward(jobs as Batch);
    return jobs.map((job, at) => ({
      ...job,
      rows(output, first, count) {
        const data = (results[output]?.data ?? new Float32Array()) as Float32Array;
        const width = results[output]?.dims.at(-1) ?? 0;
        const start = (at * data.length) / jobs.length + first * width;
        return data.slice(start, start + count * width);
      },
    }));
  }

  async function read(input: Pair | string, outputs: string[], options?: { cut: boolean }): Promise<Run> {
    const whole = await tokenize(input);
    const tokenized = options?.cut ? cutHypothesis(whole, limit) : whole;
    const { ids } = tokenized;
    if (ids.length > limit) throw new FactmendError('too-large', overLength(ids.length, limit));
    return enqueue({ ...tokenized, outputs, to: Math.max(0, ...outputs.map(layerOf)) });
  }

  return Object.assign(read, { kind: model.kind });
}
