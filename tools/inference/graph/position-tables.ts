import type { ModelConfig } from '../models/model-config.ts';
import type { Multiply } from '../multiply.ts';
import { relativeSpan } from './relative-positions.ts';
import type { Safetensors, Tensor } from './safetensors.ts';

/** DeBERTa's relative-position embeddings, normalised where the model does so. */
export function readPositionEmbeddings(weights: Safetensors, config: ModelConfig, epsilon: number): Tensor {
  const width = config.hidden_size;
  const rows = 2 * relativeSpan(config);
  const data = weights.floats('deberta.encoder.rel_embeddings.weight').data.subarray(0, rows * width);
  if (weights.has('deberta.encoder.LayerNorm.weight')) {
    const gain = weights.floats('deberta.encoder.LayerNorm.weight').data;
    const bias = weights.floats('deberta.encoder.LayerNorm.bias').data;
    for (let start = 0; start < data.length; start += width) {
      const row = data.subarray(start, start + width);
      const mean = row.reduce((sum, value) => sum + value, 0) / width;
      const deviation = Math.sqrt(row.reduce((sum, value) => sum + (value - mean) ** 2, 0) / width + epsilon);
      row.set(row.map((value, at) => ((value - mean) / deviation) * (gain[at] as number) + (bias[at] as number)));
    }
  }
  return { shape: [rows, width], data };
}

/** Position keys or queries do not depend on the input, so they are computed once, as heads × rows × depth. */
export async function projectPositions(
  embeddings: Tensor,
  projection: { weight: Tensor; bias: Float32Array },
  heads: number,
  multiplyTransposed: Multiply,
): Promise<Tensor> {
  const projected = await multiplyTransposed(embeddings, projection.weight);
  const width = projection.bias.length;
  const rows = projected.length / width;
  const depth = width / heads;
  const data = new Float32Array(projected.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < width; column++) {
      const at = (Math.floor(column / depth) * rows + row) * depth + (column % depth);
      data[at] = (projected[row * width + column] as number) + (projection.bias[column] as number);
    }
  }
  return { shape: [heads, rows, depth], data };
}
