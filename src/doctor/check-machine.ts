import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { createEncoders } from '../../tools/inference/encoders.ts';
import { MANIFEST_FILE } from '../../tools/inference/models/layout.ts';
import { entryFolder, isHubName } from '../../tools/inference/models/model-entries.ts';
import { loadRuntime } from '../../tools/inference/runtime.ts';
import { INSTALL_NATIVE_RUNTIME } from '../cli/with-factmend.ts';
import type { ResolvedSettings } from '../resolve-settings.ts';
import { type Finding, note, ok, problem } from './finding.ts';

const OTHER_MODELS = ['multilingualModel', 'ranker', 'answerer', 'embedder', 'claimEmbedder', 'captioner'] as const;

export function checkNode(version = process.versions.node): Finding {
  const least = manifest.engines.node.replace('>=', '');
  const isOld = version.localeCompare(least, 'en', { numeric: true }) < 0;
  return isOld ? problem(`${version} is too old. Install Node ${least} or later.`) : ok(version);
}

export async function checkRuntime(): Promise<Finding> {
  if ((await loadRuntime(1)).kind === 'native') return ok('native');
  return note(`WebAssembly, about four times slower than the native one. Run: ${INSTALL_NATIVE_RUNTIME}`);
}

/** It creates nothing: a folder that is not there yet needs a parent that can be written. */
export function checkFolder(folder: string, variable: string, fail = problem): Finding {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    if (!statSync(nearest).isDirectory()) return problem(`${nearest} is a file. Set ${variable} to a folder.`);
    accessSync(nearest, constants.W_OK);
    return ok(folder);
  } catch {
    return fail(`${nearest} cannot be written. Change its permissions, or set ${variable} to another folder.`);
  }
}

export function isAtHand(cache: string, model: string): boolean {
  return existsSync(model) || (isHubName(model) && existsSync(join(entryFolder(cache, model), MANIFEST_FILE)));
}

/** Runs the model once, since files that are there may be damaged. */
export async function checkModel({ model, cache, precision, threads }: ResolvedSettings): Promise<Finding> {
  if (isHubName(model) && !isAtHand(cache, model)) return problem(`${model} is not cached. Run: factmend models pull`);
  const offline = () => Promise.reject(new Error('a file is missing; run: factmend models pull'));
  const hub = { endpoint: 'http://offline.invalid', fetch: offline };
  const encoders = createEncoders({ cache, precision, threads, hub, onProgress() {} });
  try {
    await (await encoders.open(model)).encode({ premise: 'It runs.', hypothesis: 'It runs.' });
    return ok(`${model} runs`);
  } finally {
    encoders.close();
  }
}

export function checkOtherModels(settings: ResolvedSettings): Finding {
  const missing = OTHER_MODELS.filter((name) => settings[name] !== 'none' && !isAtHand(settings.cache, settings[name]));
  const lost = missing.find((name) => !isHubName(settings[name]));
  if (lost) return problem(`There is no folder ${settings[lost]}. Set ${lost} to one, or to a name like owner/model.`);
  if (!missing.length) return ok('all cached');
  return note(`Fetched on first use: ${missing.join(', ')}. For a machine offline, run: factmend models pull --all`);
}
