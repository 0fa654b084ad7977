import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CONFIG_FILE } from '../tools/inference/models/layout.ts';
import { type ModelConfig, modelConfigSchema } from '../tools/inference/models/model-config.ts';
import { entryFolder } from '../tools/inference/models/model-entries.ts';

/** Of a model that has been opened, so that its files are there. */
export async function readModelConfig(cache: string, model: string): Promise<ModelConfig> {
  const folder = existsSync(join(model, CONFIG_FILE)) ? model : entryFolder(cache, model);
  return modelConfigSchema.parse(JSON.parse(await readFile(join(folder, CONFIG_FILE), 'utf8')));
}
