import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTERNAL_WEIGHTS, GRAPH_FILE, VISION_GRAPH_FILE } from '../models/layout.ts';
import { type ModelConfig, writesCaptions } from '../models/model-config.ts';
import { createMultiply } from '../multiply.ts';
import type { Runtime } from '../runtime.ts';
import { writeDecoderGraph, writeVisionGraph } from './caption-graphs.ts';
import { writeEncoderGraph } from './encoder-graph.ts';
import type { Precision } from './linear.ts';
import { OnnxBuilder, type StoreWeights } from './onnx-builder.ts';
import { openSafetensors } from './safetensors.ts';

export interface BuildJob {
  safetensors: string;
  config: ModelConfig;
  precision: Precision;
  /** An empty folder for the graph and its weights. */
  target: string;
}

/** The runtime maps weights at such offsets into memory, so rows that are never read cost nothing. */
const ALIGNMENT = 65_536;

export async function buildGraph({ safetensors, config, precision, target }: BuildJob, runtime: Runtime) {
  const source = openSync(safetensors, 'r');
  const output = openSync(join(target, EXTERNAL_WEIGHTS), 'w');
  try {
    let written = 0;
    const store: StoreWeights = (bytes) => {
      const offset = Math.ceil(written / ALIGNMENT) * ALIGNMENT;
      writeFileSync(output, new Uint8Array(offset - written));
      writeFileSync(output, bytes);
      written = offset + bytes.length;
      return { location: EXTERNAL_WEIGHTS, offset };
    };
    const multiplyTransposed = await createMultiply(runtime, { transB: 1 });
    const writers = writesCaptions(config)
      ? { [VISION_GRAPH_FILE]: writeVisionGraph, [GRAPH_FILE]: writeDecoderGraph }
      : { [GRAPH_FILE]: writeEncoderGraph };
    for (const [file, write] of Object.entries(writers)) {
      const graph = new OnnxBuilder(store);
      await write(graph, { config, weights: openSafetensors(source), precision, multiplyTransposed });
      writeFileSync(join(target, file), graph.toBytes(), { flush: true });
    }
    fsyncSync(output);
  } finally {
    closeSync(source);
    closeSync(output);
  }
}
