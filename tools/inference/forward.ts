import type { Lanes, Stage } from './lanes.ts';
import { layerGraph } from './models/layout.ts';
import type { ModelFiles } from './models/model-store.ts';
import type { TokenizedPair } from './tokenize.ts';
import type { Values } from './values.ts';
import { openWordEmbeddings } from './word-embeddings.ts';

export interface Job extends TokenizedPair {
  outputs: string[];
  /** The last layer to run. */
  to: number;
}

/** Inputs of one length, which also agree in what is wanted of them. */
export type Batch = [Job, ...Job[]];

export interface Model {
  kind: Stage['kind'];
  /** It gives those of the batch's outputs that the model has. */
  forward(batch: Batch): Promise<Values>;
}

/** A model whose graphs we built. */
export async function openLayers({ graph, weights, config, sha256 }: ModelFiles, lanes: Lanes): Promise<Model> {
  const files = Array.from({ length: config.num_hidden_layers }, (_, at) => layerGraph(graph, at + 1));
  const layers = await lanes.loadLayers(files, sha256);
  const lookUp = openWordEmbeddings(weights);

  function start(batch: Batch): Values {
    const [{ ids }] = batch;
    const { data, shape } = lookUp(batch.flatMap((job) => job.ids));
    return {
      words: { data, dims: [batch.length, ids.length, shape[1] as number] },
      token_type_ids: column(batch, (job) => job.typeIds),
    };
  }

  return {
    kind: (layers[0] as Stage).kind,
    async forward(batch) {
      const [{ ids, outputs, to }] = batch;
      const results: Values = {};
      const keep = (values: Values) => {
        for (const [name, { data, dims }] of Object.entries(values)) {
          if (outputs.includes(name)) results[name] = { data: data.slice(), dims };
        }
        return values;
      };
      let values = keep(start(batch));
      for (const layer of layers.slice(0, to)) {
        values = keep(
          await layer.run({ ...values, length: { data: BigInt64Array.of(BigInt(ids.length)), dims: [1] } }),
        );
      }
      return results;
    },
  };
}

/** A ready ONNX export of a transformers model. */
export async function openExport({ graph, sha256 }: ModelFiles, lanes: Lanes): Promise<Model> {
  const whole = await lanes.loadWhole(graph, sha256);
  return {
    kind: whole.kind,
    async forward(batch) {
      const inputs = {
        input_ids: column(batch, (job) => job.ids),
        attention_mask: column(batch, (job) => job.ids.map(() => 1)),
        token_type_ids: column(batch, (job) => job.typeIds),
      };
      const outputs = batch[0].outputs.filter((name) => whole.outputs.includes(name));
      return outputs.length ? whole.run(inputs, outputs) : {};
    },
  };
}

function column(batch: Batch, values: (job: Job) => number[]): Values[string] {
  return { data: BigInt64Array.from(batch.flatMap(values), BigInt), dims: [batch.length, batch[0].ids.length] };
}
