import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { hashOf } from '../storage/hash.ts';
import type { EmbedAll } from './dictionary.ts';

const FORMAT = 1;
/** Terms are mostly added at the end, which then changes only the last file. */
const TEXTS_IN_FILE = 256;

/** Keeps a dictionary's embeddings on disk, so that a command does not make them anew. `model` names the weights. */
export function storeVectors(embedAll: EmbedAll, folder: string, model: () => Promise<unknown>): EmbedAll {
  async function readOrMake(texts: string[]): Promise<Float32Array[]> {
    const file = join(folder, hashOf([FORMAT, await model(), texts]));
    const stored = await readFile(file).catch(() => undefined);
    if (stored?.length && stored.length % (4 * texts.length) === 0) {
      const all = new Float32Array(new Uint8Array(stored).buffer);
      const width = all.length / texts.length;
      return texts.map((_, at) => all.subarray(at * width, (at + 1) * width));
    }
    const vectors = await embedAll(texts);
    const bytes = Buffer.concat(vectors.map((vector) => new Uint8Array(vector.slice().buffer)));
    // A home that cannot be written costs only time.
    await mkdir(folder, { recursive: true, mode: 0o700 })
      .then(() => writeFileAtomic(file, bytes))
      .catch(() => {});
    return vectors;
  }

  return async (texts) => {
    const vectors: Float32Array[] = [];
    for (let at = 0; at < texts.length; at += TEXTS_IN_FILE)
      vectors.push(...(await readOrMake(texts.slice(at, at + TEXTS_IN_FILE))));
    return vectors;
  };
}
