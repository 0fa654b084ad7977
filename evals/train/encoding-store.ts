import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Encoder } from '../../domain/encoder.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { hashOf } from '../../tools/storage/hash.ts';

/** Keeps every encoding as a file in `folder`, so that a recipe can be run again in seconds. */
export function storeEncodings(encoder: Encoder, folder: string): Encoder {
  return {
    weights: encoder.weights,
    encode: (pair, layers) =>
      stored(folder, [encoder.weights, GRAPH_VERSION, layers, pair], () => encoder.encode(pair, layers)),
  };
}

/** `inputs` must name all that the result depends on. */
export async function stored<Result>(folder: string, inputs: unknown, compute: () => Promise<Result>): Promise<Result> {
  const key = hashOf(inputs);
  const file = join(folder, key.slice(0, 2), key);
  const bytes = await readFile(file).catch(() => undefined);
  if (bytes) return deserialize(bytes) as Result;
  const result = await compute();
  await mkdir(join(file, '..'), { recursive: true });
  const draft = `${file}.${crypto.randomUUID()}`;
  await writeFile(draft, serialize(result));
  await rename(draft, file);
  return result;
}
