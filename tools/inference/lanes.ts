import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { InferenceSession } from 'onnxruntime-web';
import type { LaneOperations, LaneReply } from './lane-main.ts';
import type { Runtime } from './runtime.ts';
import { buffersOf, type Values } from './values.ts';

/** A loaded graph. `run` takes the values that it reads from `values`, and they are of no use to the caller after. */
export interface Stage {
  kind: Runtime['kind'];
  inputs: readonly string[];
  outputs: readonly string[];
  run(values: Values, outputs?: readonly string[]): Promise<Values>;
}

export type Lanes = ReturnType<typeof startLanes>;

type Lane = ReturnType<typeof startLane>;

/**
 * Threads that each run graphs of their own. Two threads that share one run are 1.4 times as fast as one, and slower
 * than one when another program wants a core; two runs at once never wait for each other. So a model's layers are dealt out to
 * the lanes, and batches pass from lane to lane. That keeps every lane busy with one copy of the weights.
 */
export function startLanes(threads: number) {
  // On many cores a lane has a few threads, so that a lone pair is not left to one.
  const each = Math.floor(Math.sqrt(threads));
  const lanes = Array.from({ length: Math.floor(threads / each) }, () => startLane(each));
  const layerOptions: InferenceSession.SessionOptions = {
    intraOpNumThreads: each,
    // Our graphs leave the optimiser nothing to do.
    graphOptimizationLevel: 'disabled',
    // Or each layer would keep the scratch memory of the longest input.
    enableCpuMemArena: false,
    enableMemPattern: false,
    // Each layer has its own threads, which must leave their cores to the next one's.
    extra: { session: { force_spinning_stop: '1' } },
  };

  async function load(
    homes: Lane[],
    file: string,
    sha256: string,
    options: InferenceSession.SessionOptions,
  ): Promise<Stage> {
    const graph = `${sha256} ${file}`;
    const [loaded] = await Promise.all(homes.map((lane) => lane.call('load', graph, { file, options })));
    const stage = loaded as NonNullable<typeof loaded>;
    return {
      ...stage,
      run(values, outputs = stage.outputs) {
        const lane = homes.reduce((best, other) => (other.waiting() < best.waiting() ? other : best));
        const inputs: Values = Object.fromEntries(
          Object.entries(values).filter(([name]) => stage.inputs.includes(name)),
        );
        return lane.call('run', graph, { inputs, outputs }, buffersOf(inputs));
      },
    };
  }

  return {
    /** How many batches it takes to keep the lanes busy, as they differ in length. */
    capacity: lanes.length === 1 ? 2 : 2 * lanes.length + 1,
    /** Every lane has the first layer, which so goes to whichever has least to do and evens out the rest. */
    loadLayers: (files: string[], sha256: string) =>
      Promise.all(
        files.map((file, at) => load(at ? [lanes[at % lanes.length] as Lane] : lanes, file, sha256, layerOptions)),
      ),
    /** A graph in one piece can use the cores only by sharing each run. */
    loadWhole: (file: string, sha256: string) => load(lanes.slice(0, 1), file, sha256, { intraOpNumThreads: threads }),
  };
}

/** A lane that fails ends the inference process, which is then replaced. */
function startLane(threads: number) {
  const worker = new Worker(createRequire(import.meta.url).resolve('#inference-lane'), { workerData: threads });
  const pending = new Map<number, (reply: LaneReply) => void>();
  let calls = 0;
  worker.on('message', (reply: LaneReply) => {
    pending.get(reply.id)?.(reply);
    pending.delete(reply.id);
  });
  return {
    waiting: () => pending.size,
    call<Name extends keyof LaneOperations>(
      operation: Name,
      graph: string,
      input: Parameters<LaneOperations[Name]>[1],
      transferred: ArrayBuffer[] = [],
    ) {
      return new Promise((resolve, reject) => {
        const id = calls++;
        worker.postMessage({ id, operation, graph, input }, transferred);
        pending.set(id, ({ result, error }) =>
          error === undefined ? resolve(result as never) : reject(new Error(error)),
        );
      }) as ReturnType<LaneOperations[Name]>;
    },
  };
}
