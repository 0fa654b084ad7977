import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-web';
import type { Pair } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import { concat } from '../learning/vectors.ts';
import { createBatchQueue } from './batch-queue.ts';
import { EXTERNAL_WEIGHTS } from './models/layout.ts';
import { maxTokens } from './models/model-config.ts';
import type { ModelFiles } from './models/model-store.ts';
import type { Runtime } from './runtime.ts';
import { createStoppedPairs, type Stop } from './stopped-pairs.ts';
import { cutHypothesis, loadTokenizer, type TokenizedPair } from './tokenize.ts';

/** One input's share of a run. */
export interface Run extends TokenizedPair {
  /** Some rows of an output: one per token, or one in all. Empty when the graph has no such output. */
  rows(output: string, first: number, count: number): Float32Array;
}

/** An input past the model's length is refused, unless `cut` lets the end of its hypothesis go. */
export type Session = (input: Pair | string, outputs: string[], options?: { cut: boolean }) => Promise<Run>;

interface Job extends TokenizedPair {
  /** Padded. It depends on the input alone, or its result would depend on its batch. */
  length: number;
  outputs: string[];
  /** Where an earlier run of the same input stopped. */
  from: Stop | undefined;
  /** The last layer to run. */
  to: number;
}

const PAD_TO = 4;
/** Larger batches leave the processor's cache and run slower. */
const BATCH_TOKENS = 384;

/** Loads a model into this process. Running it blocks the event loop, so this is for the inference process. */
export async function openSession(files: ModelFiles, runtime: Runtime, threads: number): Promise<Session> {
  const { config } = files;
  const limit = maxTokens(config);
  const whole = await createSession(files.graph, runtime, threads);
  const tokenize = loadTokenizer(files.tokenizer);
  const stopped = createStoppedPairs();
  const parts = new Map<string, Promise<InferenceSession>>();

  function sessionFor({ outputs, from, to }: Job): InferenceSession | Promise<InferenceSession> {
    if (!files.built || (!from && to === config.num_hidden_layers)) return whole;
    const key = `${from?.layer} ${outputs}`;
    const part = parts.get(key) ?? createSession(files.graph, runtime, threads, outputs, from && `layer_${from.layer}`);
    parts.set(key, part);
    return part;
  }

  // A ready export may scale its activations per batch, so its inputs go one at a time.
  const enqueue = createBatchQueue<Job, Run>(
    ({ length, outputs, from }) => ({
      group: `${length} ${outputs} ${from?.layer}`,
      size: files.built ? Math.max(1, Math.floor(BATCH_TOKENS / length)) : 1,
    }),
    runBatch,
  );

  async function runBatch(jobs: Job[]): Promise<Run[]> {
    const { length, outputs } = jobs[0] as Job;
    const session = await sessionFor(jobs[0] as Job);
    const states = concat(...jobs.map(({ from }) => from?.states ?? new Float32Array()));
    const column = (values: (job: Job) => number[], padding: number) => {
      const data = new BigInt64Array(jobs.length * length).fill(BigInt(padding));
      for (const [row, job] of jobs.entries()) data.set(values(job).map(BigInt), row * length);
      return new runtime.ort.Tensor(data, [jobs.length, length]);
    };
    const inputs = Object.entries({
      input_ids: column((job) => job.ids, config.pad_token_id ?? 0),
      attention_mask: column((job) => job.ids.map(() => 1), 0),
      token_type_ids: column((job) => job.typeIds, 0),
      states: new runtime.ort.Tensor(states, [states.length / config.hidden_size, config.hidden_size]),
    }).filter(([name]) => session.inputNames.includes(name));
    const results = await session.run(Object.fromEntries(inputs), outputs);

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

  return async (input, wanted, options) => {
    const uncut = await tokenize(input);
    const tokenized = options?.cut ? cutHypothesis(uncut, limit) : uncut;
    const count = tokenized.ids.length;
    if (count > limit) {
      throw new FactmendError('too-large', `With its evidence it takes ${count} tokens, and the model reads ${limit}.`);
    }
    const outputs = wanted.filter((name) => whole.outputNames.includes(name));
    const length = Math.min(limit, Math.ceil(count / PAD_TO) * PAD_TO);
    const layers = wanted.map((name) => Number(/^layer_(\d+)$/.exec(name)?.[1] ?? config.num_hidden_layers));
    const to = Math.max(...layers);
    const run = await enqueue({
      ...tokenized,
      outputs,
      length,
      to,
      from: stopped.take(tokenized.ids, Math.min(...layers)),
    });
    if (files.built && to < config.num_hidden_layers && typeof input !== 'string' && input.premise) {
      stopped.keep(tokenized.ids, { layer: to, states: run.rows(`layer_${to}`, 0, length) });
    }
    return run;
  };
}

export async function createSession(
  graph: string,
  { kind, ort }: Runtime,
  threads: number,
  only?: string[],
  from?: string,
): Promise<InferenceSession> {
  const options: InferenceSession.SessionOptions = { intraOpNumThreads: threads, logSeverityLevel: 4 };
  if (kind === 'native' && !only) return ort.InferenceSession.create(graph, options);
  const whole = await readFile(graph);
  const bytes = only ? (await import('./graph/keep-outputs.ts')).keepOutputs(whole, only, from) : whole;
  if (kind === 'native') {
    const extra = { session: { model_external_initializers_file_folder_path: dirname(graph) } };
    return ort.InferenceSession.create(bytes, { ...options, extra });
  }
  // WebAssembly cannot open files itself.
  const weights = join(dirname(graph), EXTERNAL_WEIGHTS);
  const externalData = existsSync(weights) ? [{ path: EXTERNAL_WEIGHTS, data: await readFile(weights) }] : [];
  return ort.InferenceSession.create(bytes, { ...options, externalData });
}
