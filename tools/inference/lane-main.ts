import { parentPort, workerData } from 'node:worker_threads';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import { messageOf } from '../../domain/errors.ts';
import { createSession, loadRuntime } from './runtime.ts';
import { buffersOf, release, type Values } from './values.ts';

const runtime = loadRuntime(workerData);
const sessions = new Map<string, InferenceSession>();

const operations = {
  async load(graph: string, { file, options }: { file: string; options: InferenceSession.SessionOptions }) {
    // A model with one damaged layer is asked for again and again.
    const session = sessions.get(graph) ?? (await createSession(file, await runtime, options));
    sessions.set(graph, session);
    return { kind: (await runtime).kind, inputs: session.inputNames, outputs: session.outputNames };
  },
  async run(graph: string, { inputs, outputs }: { inputs: Values; outputs: readonly string[] }): Promise<Values> {
    const { ort } = await runtime;
    const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new ort.Tensor(data as never, dims)]);
    const results = await (sessions.get(graph) as InferenceSession).run(Object.fromEntries(feeds), outputs);
    release(inputs);
    const plain = ([name, { data, dims }]: [string, Tensor]) => [name, { data, dims }];
    return Object.fromEntries(Object.entries(results).map(plain));
  },
};

export type LaneOperations = typeof operations;
export type LaneCall = { id: number; operation: keyof LaneOperations; graph: string; input: never };
export type LaneReply = { id: number; result?: unknown; error?: string };

parentPort?.on('message', async ({ id, operation, graph, input }: LaneCall) => {
  const reply: LaneReply = await operations[operation](graph, input).then(
    (result) => ({ id, result }),
    (error) => ({ id, error: messageOf(error) }),
  );
  parentPort?.postMessage(reply, operation === 'run' && reply.result ? buffersOf(reply.result as Values) : []);
});
