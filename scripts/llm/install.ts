import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { proxyFetch } from '../../src/proxy-fetch.ts';
import { downloadFile, RefusedError } from '../../tools/inference/models/download.ts';
import { condaInstall, UnavailableError } from '../conda-install.ts';

export const run = promisify(execFile);

const PACKAGES = { ollama: 'ollama=0.24.0=cpu*', 'llama-server': 'llama.cpp=9222=cpu*' };
const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** Installs a server from conda-forge and gives its path. In one prefix, Ollama would load llama.cpp's libraries and crash. */
export async function installServer(dir: string, program: keyof typeof PACKAGES): Promise<string> {
  return join(await condaInstall(join(dir, program), [PACKAGES[program]]), program);
}

/** Downloads the model as it is published, and gives its folder. */
export async function downloadModel(dir: string, signal: AbortSignal): Promise<string> {
  const hub = { endpoint: process.env.HF_ENDPOINT || 'https://huggingface.co', fetch: proxyFetch };
  const folder = join(dir, 'model');
  for (const file of FILES) {
    const target = join(folder, file);
    if (existsSync(target)) continue;
    await downloadFile(hub, { model: MODEL, file, target, signal, onProgress() {} }).catch((error) => {
      throw error instanceof RefusedError
        ? new UnavailableError(`${MODEL} is not available: ${error.message}.`)
        : error;
    });
  }
  return folder;
}
