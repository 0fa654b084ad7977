import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { GRAPH_FILE, GRAPH_VERSION, layerGraph, VISION_GRAPH_FILE, weightsOf } from '../models/layout.ts';
import { type ModelConfig, writesCaptions } from '../models/model-config.ts';
import { createMultiply } from '../multiply.ts';
import type { Runtime } from '../runtime.ts';
import { splitTokenizer } from '../unigram.ts';
import { writeDecoderGraph, writeVisionGraph } from './caption-graphs.ts';
import { writeEncoderLayer } from './encoder-graph.ts';
import type { Precision } from './linear.ts';
import { OnnxBuilder } from './onnx-builder.ts';
import { openSafetensors } from './safetensors.ts';

export interface BuildJob {
  safetensors: string;
  tokenizer: string;
  config: ModelConfig;
  precision: Precision;
  /** An empty folder for the graphs and their weights. */
  target: string;
}

/** The runtime maps weights at such offsets into memory, so rows that are never read cost nothing. */
const ALIGNMENT = 65_536;

/** Gives the version of what it wrote. */
export async function buildGraph({ safetensors, tokenizer, config, precision, target }: BuildJob, runtime: Runtime) {
  const multiplyTransposed = await createMultiply(runtime, { transB: 1 });
  const source = openSync(safetensors, 'r');
  try {
    const recipe = { config, weights: openSafetensors(source), precision, multiplyTransposed };
    if (writesCaptions(config)) {
      await writeGraph(join(target, VISION_GRAPH_FILE), (graph) => writeVisionGraph(graph, recipe));
      await writeGraph(join(target, GRAPH_FILE), (graph) => writeDecoderGraph(graph, recipe));
    } else {
      for (let layer = 1; layer <= config.num_hidden_layers; layer++) {
        await writeGraph(layerGraph(target, layer), (graph) => writeEncoderLayer(graph, recipe, layer));
      }
      splitTokenizer(tokenizer, target);
    }
    return GRAPH_VERSION;
  } finally {
    closeSync(source);
  }
}

async function writeGraph(file: string, write: (graph: OnnxBuilder) => unknown): Promise<void> {
  const output = openSync(weightsOf(file), 'w');
  try {
    let written = 0;
    const graph = new OnnxBuilder((bytes) => {
      const offset = Math.ceil(written / ALIGNMENT) * ALIGNMENT;
      writeFileSync(output, new Uint8Array(offset - written));
      writeFileSync(output, bytes);
      written = offset + bytes.length;
      return { location: basename(weightsOf(file)), offset };
    });
    await write(graph);
    writeFileSync(file, graph.toBytes(), { flush: true });
    fsyncSync(output);
  } finally {
    closeSync(output);
  }
}
