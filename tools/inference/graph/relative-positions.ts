import { type ModelConfig, maxTokens } from '../models/model-config.ts';
import type { OnnxBuilder } from './onnx-builder.ts';

/** A slice's bound past any axis. */
const END = 2 ** 30;

/** DeBERTa's position embeddings cover this many buckets on each side of a token. */
export function relativeSpan(config: ModelConfig): number {
  return config.position_buckets > 0 ? config.position_buckets : maxDistance(config);
}

function maxDistance(config: ModelConfig): number {
  return config.max_relative_positions > 0 ? config.max_relative_positions : config.max_position_embeddings;
}

/** The embedding row for a query that stands `distance` tokens after its key. Far distances share rows. */
function rowOf(distance: number, config: ModelConfig): number {
  const span = relativeSpan(config);
  const exact = Math.floor(config.position_buckets / 2);
  let bucket = Math.abs(distance);
  if (exact > 0 && bucket > exact) {
    bucket = exact + Math.ceil((Math.log(bucket / exact) / Math.log((maxDistance(config) - 1) / exact)) * (exact - 1));
  }
  return Math.min(Math.max(span + Math.sign(distance) * bucket, 0), 2 * span - 1);
}

/**
 * DeBERTa's position terms of the attention scores, for inputs of `length` tokens: those of every query, or of the
 * first alone. `content` is batch × heads × tokens × depth; `table` is heads × rows × depth.
 */
export function createRelativeScores(graph: OnnxBuilder, config: ModelConfig, length: string, firstOnly: boolean) {
  const longest = maxTokens(config);
  const descending = graph.integers(Array.from({ length: 2 * longest + 1 }, (_, at) => rowOf(longest - at, config)));
  const plus = (value: string, amount: number) => graph.op('Add', [value, graph.integers([amount])]);
  const lookUp = (table: string, rows: string) => graph.op('Gather', [table, rows], { axis: 1 });

  if (firstOnly) {
    const rows = graph.slice(descending, 0, longest, plus(length, longest));
    return (term: 'c2p' | 'p2c', content: string, table: string): string => {
      if (term === 'c2p') return graph.op('FusedMatMul', [content, lookUp(table, rows)], { transB: 1 });
      const products = graph.op('Mul', [content, lookUp(table, rows)]);
      const sums = graph.op('ReduceSum', [products, graph.integers([3])], { keepdims: 0 });
      return graph.op('Unsqueeze', [sums, graph.integers([2])]);
    };
  }

  const near = graph.slice(
    descending,
    0,
    graph.op('Sub', [graph.integers([longest]), length]),
    plus(length, longest + 1),
  );
  return (term: 'c2p' | 'p2c', content: string, table: string): string => {
    const rows = term === 'c2p' ? near : graph.slice(near, 0, -1, -END, -1);
    const byDistance = graph.op('FusedMatMul', [content, lookUp(table, rows)], { transB: 1 });
    // Read as rows of L, the L rows of 2L + 1 scores by distance hold each token's scores by position in every other
    // row. So one strided copy does for a gather per element.
    const scores = graph.slice(graph.op('Reshape', [byDistance, graph.shape(0, 0, -1, length)]), 2, 1, END, 2);
    return term === 'c2p' ? scores : graph.op('Transpose', [scores], { perm: [0, 1, 3, 2] });
  };
}
