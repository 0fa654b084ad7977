import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import type { MatchModels } from '../../tools/fact-checks/matching/ports.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import { ROOT } from '../paths.ts';

const FOLDER = join(ROOT, '.cache/fact-checks');

/** Keeps what the models gave in a file, so that a second run takes seconds. `names` tell the models apart. */
export function rememberModels(models: MatchModels, names: string[]) {
  const file = join(FOLDER, hashOf([names, GRAPH_VERSION]).slice(0, 16));
  const read = (): Map<string, unknown> => (existsSync(file) ? deserialize(readFileSync(file)) : new Map());
  const kept = read();
  const { size } = kept;
  async function recall<Value>(input: unknown[], make: () => Promise<Value>): Promise<Value> {
    const key = JSON.stringify(input);
    if (!kept.has(key)) kept.set(key, await make());
    return kept.get(key) as Value;
  }
  const remembering: MatchModels = {
    async embedderFor(language) {
      const { space, embed } = await models.embedderFor(language);
      return { space, embed: (text) => recall([space, text], async () => (await embed(text)).slice()) };
    },
    rank: (query, passage) => recall(['rank', query, passage], () => models.rank(query, passage)),
    infer: (pair, languages) => recall([pair, languages], () => models.infer(pair, languages)),
  };
  return {
    models: remembering,
    save() {
      mkdirSync(dirname(file), { recursive: true });
      if (kept.size > size) writeFileAtomic.sync(file, serialize(new Map([...read(), ...kept])));
    },
  };
}
