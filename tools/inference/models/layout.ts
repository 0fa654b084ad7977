import { join } from 'node:path';

export const CONFIG_FILE = 'config.json';
export const TOKENIZER_FILE = 'tokenizer.json';
export const SAFETENSORS_FILE = 'model.safetensors';
export const GRAPH_FILE = 'model.onnx';
/** A caption model has this graph too. */
export const VISION_GRAPH_FILE = 'vision.onnx';
/** The name that exporters give to the weights of a `model.onnx` that keeps them outside. */
export const EXTERNAL_WEIGHTS = 'model.onnx_data';
/** Written last: a model's folder is complete once it is there. */
export const MANIFEST_FILE = 'manifest.json';

/** Raise it when the graph that we write changes, so that cached graphs and results are made again. */
export const GRAPH_VERSION = 2;

export function modelsFolder(cache: string): string {
  return join(cache, 'models');
}
