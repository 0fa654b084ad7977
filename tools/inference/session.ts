import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-web';
import type { Encoder, Encoding } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import { softmax } from '../learning/softmax.ts';
import { createBatchQueue } from './batch-queue.ts';
import { EXTERNAL_WEIGHTS } from './models/layout.ts';
import { maxTokens, readLabels } from './models/model-config.ts';
import type { ModelFiles } from './models/model-store.ts';
import type { Runtime } from './runtime.ts';
import { loadTokenizer, type TokenizedPair } from './tokenize.ts';

interface Job extends TokenizedPair {
  /** Padded. It depends on the pair alone, or its result would depend on its batch. */
  length: number;
  layers: readonly number[];
}

const PAD_TO = 4;
/** Larger batches leave the processor's cache and run slower. */
const BATCH_TOKENS = 384;

/** Loads a model into this process. Encoding blocks the event loop, so this runs in the inference process. */
export async function openSession(files: ModelFiles, runtime: Runtime, threads: number): Promise<Encoder['encode']> {
  const { config } = files;
  const labels = readLabels(config);
  const limit = maxTokens(config);
  const session = await createSession(files.graph, runtime, threads);
  const tokenize = loadTokenizer(files.tokenizer);
  const isOurs = session.outputNames.includes('summary');

  // An export may scale its activations per batch, so its pairs go one at a time.
  const enqueue = createBatchQueue<Job, Encoding>(
    ({ length, layers }) => ({
      group: `${length} ${layers}`,
      size: isOurs ? Math.max(1, Math.floor(BATCH_TOKENS / length)) : 1,
    }),
    run,
  );

  async function run(jobs: Job[]): Promise<Encoding[]> {
    const { length, layers } = jobs[0] as Job;
    const column = (values: (job: Job) => number[], padding: number) => {
      const data = new BigInt64Array(jobs.length * length).fill(BigInt(padding));
      for (const [row, job] of jobs.entries()) data.set(values(job).map(BigInt), row * length);
      return new runtime.ort.Tensor(data, [jobs.length, length]);
    };
    const inputs = Object.entries({
      input_ids: column((job) => job.ids, config.pad_token_id ?? 0),
      attention_mask: column((job) => job.ids.map(() => 1), 0),
      token_type_ids: column((job) => job.typeIds, 0),
    }).filter(([name]) => session.inputNames.includes(name));
    const layerNames = isOurs ? layers.map((layer) => `layer_${layer}`) : [];
    const wanted = ['logits', ...(isOurs ? ['summary'] : []), ...layerNames];
    const outputs = await session.run(Object.fromEntries(inputs), wanted);
    const rows = (name: string, first: number, count: number) => {
      const width = outputs[name]?.dims.at(-1) ?? 0;
      const data = (outputs[name]?.data ?? new Float32Array()) as Float32Array;
      return data.slice(first * width, (first + count) * width);
    };

    return jobs.map(({ ids, tokens, hypothesisAt }, row) => {
      const probabilities = { entailment: 0, neutral: 0, contradiction: 0 };
      const shares = softmax(rows('logits', row, 1));
      if (shares.length !== labels.length || shares.some(Number.isNaN)) throw new Error('it gave no usable scores');
      for (const [at, label] of labels.entries()) probabilities[label] += shares[at] as number;
      const states = layerNames.map((name) => rows(name, row * length + hypothesisAt, tokens.length));
      return { ...probabilities, tokenCount: ids.length, tokens, states, summary: rows('summary', row, 1) };
    });
  }

  return async (pair, layers = []) => {
    const tokenized = await tokenize(pair);
    const count = tokenized.ids.length;
    if (count > limit) {
      throw new FactmendError('too-large', `With its evidence it takes ${count} tokens, and the model reads ${limit}.`);
    }
    return enqueue({ ...tokenized, layers, length: Math.min(limit, Math.ceil(count / PAD_TO) * PAD_TO) });
  };
}

async function createSession(graph: string, { kind, ort }: Runtime, threads: number): Promise<InferenceSession> {
  const options: InferenceSession.SessionOptions = { intraOpNumThreads: threads, logSeverityLevel: 4 };
  if (kind === 'native') return ort.InferenceSession.create(graph, options);
  // WebAssembly cannot open files itself.
  const weights = join(dirname(graph), EXTERNAL_WEIGHTS);
  const externalData = existsSync(weights) ? [{ path: EXTERNAL_WEIGHTS, data: await readFile(weights) }] : [];
  return ort.InferenceSession.create(await readFile(graph), { ...options, externalData });
}
