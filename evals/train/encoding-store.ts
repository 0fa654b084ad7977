import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Encoder, Encoding } from '../../domain/encoder.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { hashOf } from '../../tools/storage/hash.ts';

/** Keeps every encoding as a file in `folder`, so that a recipe can be run again in seconds. */
export function storeEncodings(encoder: Encoder, folder: string): Encoder {
  return {
    weights: encoder.weights,
    async encode(pair, layers) {
      const key = hashOf([encoder.weights, GRAPH_VERSION, layers, pair]);
      const file = join(folder, key.slice(0, 2), key);
      const stored = await readFile(file).catch(() => undefined);
      if (stored) return deserialize(stored) as Encoding;
      const encoding = await encoder.encode(pair, layers);
      await mkdir(join(file, '..'), { recursive: true });
      const draft = `${file}.${crypto.randomUUID()}`;
      await writeFile(draft, serialize(encoding));
      await rename(draft, file);
      return encoding;
    },
  };
}
