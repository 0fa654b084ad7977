import { join } from 'node:path';

export const CONFIG_FILE = 'config.json';
export const TOKENIZER_FILE = 'tokenizer.json';
export const SAFETENSORS_FILE = 'model.safetensors';
export const GRAPH_FILE = 'model.onnx';
/** A caption model has this graph too. */
export const VISION_GRAPH_FILE = 'vision.onnx';
/** Written last: a model's folder is complete once it is there. */
export const MANIFEST_FILE = 'manifest.json';

/** Raise it when the graph that we write changes, so that cached graphs and results are made again. */
export const GRAPH_VERSION = 3;

export function modelsFolder(cache: string): string {
  return join(cache, 'models');
}

/** An encoder that we build has a graph for each layer, counted from 1. */
export const layerGraph = (folder: string, layer: number) => join(folder, `layer-${layer}.onnx`);

/** The output of that graph. */
export const layerName = (layer: number) => `layer_${layer}`;

/** The name that exporters give to the weights of a graph that keeps them outside. */
export const weightsOf = (graph: string) => `${graph}_data`;
