import { type ModelConfig, maxTokens } from '../models/model-config.ts';
import type { OnnxBuilder } from './onnx-builder.ts';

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

/** Adds DeBERTa's position terms to attention scores, for inputs of `length` tokens. */
export function createRelativeScores(graph: OnnxBuilder, config: ModelConfig, length: string) {
  const longest = maxTokens(config);
  const plus = (value: string, amount: number) => graph.op('Add', [value, graph.integers([amount])]);
  const twice = graph.op('Add', [length, length]);
  const rowsFor = (direction: 1 | -1) => {
    const rows = Array.from({ length: 2 * longest }, (_, at) => rowOf(direction * (at - longest + 1), config));
    return graph.slice(graph.integers(rows), 0, plus(graph.op('Neg', [length]), longest), plus(length, longest));
  };
  const rows = { c2p: rowsFor(-1), p2c: rowsFor(1) };
  const flatShape = graph.integers([0, 0, -1]);
  const skewedShape = graph.shape(0, 0, length, plus(twice, -1));
  const firstOffset = plus(length, -1);

  /** `content` is batch × heads × length × depth; `table` is heads × rows × depth. */
  return (term: 'c2p' | 'p2c', content: string, table: string): string => {
    const positions = graph.op('Gather', [table, rows[term]], { axis: 1 });
    const byDistance = graph.op('FusedMatMul', [content, positions], { transB: 1 });
    // Reading rows of 2L scores as rows of 2L - 1 shifts each by one more, which turns distances into token
    // positions with two block copies instead of a gather per element.
    const flat = graph.slice(graph.op('Reshape', [byDistance, flatShape]), 2, firstOffset, -1);
    const scores = graph.slice(graph.op('Reshape', [flat, skewedShape]), 3, 0, length);
    return term === 'c2p' ? scores : graph.op('Transpose', [scores], { perm: [0, 1, 3, 2] });
  };
}
