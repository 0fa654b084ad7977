import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Embed } from '../../domain/encoder.ts';
import type { Encoders, LocalEncoder } from '../../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { storeEncodings } from '../train/encoding-store.ts';

/** Keeps every encoding and embedding in `folder`, so that a recipe or an evaluation can be run again in seconds. */
export function storeModels(encoders: Encoders, folder: string): Encoders {
  const stored = new Map<LocalEncoder, LocalEncoder>();
  mkdirSync(folder, { recursive: true });
  return {
    ...encoders,
    async open(model, use) {
      const encoder = await encoders.open(model, use);
      if (!stored.has(encoder)) {
        const embed = storeEmbeddings(encoder.embed, join(folder, `${encoder.weights}-${GRAPH_VERSION}.jsonl`));
        stored.set(encoder, { ...encoder, ...storeEncodings(encoder, folder), embed });
      }
      return stored.get(encoder) as LocalEncoder;
    },
  };
}

function storeEmbeddings(embed: Embed, file: string): Embed {
  const vectors = new Map<string, Promise<Float32Array>>();
  for (const line of existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []) {
    const [text, bytes]: [string, string] = JSON.parse(line);
    vectors.set(text, Promise.resolve(new Float32Array(new Uint8Array(Buffer.from(bytes, 'base64')).buffer)));
  }
  async function add(text: string): Promise<Float32Array> {
    const vector = (await embed(text)).slice();
    appendFileSync(file, `${JSON.stringify([text, Buffer.from(vector.buffer).toString('base64')])}\n`);
    return vector;
  }
  return (text) => {
    if (!vectors.has(text)) vectors.set(text, add(text));
    return vectors.get(text) as Promise<Float32Array>;
  };
}
