import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SettingsInput } from '../../domain/settings.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { withLock } from '../../tools/inference/models/with-lock.ts';
import { freePort } from '../free-port.ts';
import { downloadModel, installServer, run } from './install.ts';

export interface Llms {
  /** The settings that point factmend at each server. */
  ollama: SettingsInput;
  llamaCpp: SettingsInput;
  stop(): Promise<void>;
}

const NAME = 'smollm2';
/** The model's own chat template, in Ollama's notation. */
const TEMPLATE =
  '{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n';

/** Serves one small model from a real Ollama and a real llama.cpp on loopback, setting up in the cache what is missing. */
export async function startLlms(): Promise<Llms> {
  const dir = join(resolveSettings({}).cache, 'llm-servers');
  const stops: (() => Promise<void>)[] = [];
  const stop = async () => void (await Promise.all(stops.map((one) => one())));

  /** Resolves once `health` answers. */
  async function serve(command: string[], env: NodeJS.ProcessEnv, health: string): Promise<void> {
    // The shell leads a process group of its own and ends it when its input closes, so no worker outlives this process.
    const server = spawn('sh', ['-c', '("$@"; kill 0) & read -r _; kill 0', 'sh', ...command], {
      detached: true,
      stdio: ['pipe', 'ignore', 'pipe'],
      env,
    });
    let log = '';
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-1000);
    });
    const closed = once(server, 'close');
    stops.push(async () => {
      server.stdin.destroy();
      await closed;
    });
    while (!(await fetch(health).catch(() => undefined))?.ok) {
      if (await Promise.race([closed, sleep(100)])) throw new Error(`${command[0]} did not start: ${log}`);
    }
  }

  async function start(signal: AbortSignal): Promise<Llms> {
    const ollama = await installServer(dir, 'ollama');
    const llamaServer = await installServer(dir, 'llama-server');
    const folder = await downloadModel(dir, signal);

    const ollamaUrl = `http://127.0.0.1:${await freePort()}`;
    const env = { PATH: process.env.PATH, HOME: dir, OLLAMA_HOST: ollamaUrl, OLLAMA_NO_CLOUD: '1' };
    await serve([ollama, 'serve'], env, ollamaUrl);
    const store = join(dir, '.ollama', 'models');
    const manifest = join(store, 'manifests', 'registry.ollama.ai', 'library', NAME, 'latest');
    if (!existsSync(manifest)) {
      await writeFile(join(folder, 'Modelfile'), `FROM .\nTEMPLATE """${TEMPLATE}"""\nPARAMETER num_thread 1\n`);
      await run(ollama, ['create', NAME], { cwd: folder, env });
    }

    // Ollama has converted the weights to GGUF, which is what llama.cpp reads.
    const { layers }: { layers: { mediaType: string; digest: string }[] } = JSON.parse(
      await readFile(manifest, 'utf8'),
    );
    const { digest = '' } = layers.find(({ mediaType }) => mediaType.endsWith('.model')) ?? {};
    const gguf = join(store, 'blobs', digest.replace(':', '-'));
    const port = String(await freePort());
    const flags = `--host 127.0.0.1 --port ${port} --threads 1 --temp 0 --parallel 1 --offline --no-webui`.split(' ');
    await serve([llamaServer, '--model', gguf, ...flags], env, `http://127.0.0.1:${port}/health`);

    return {
      ollama: { llmApi: 'ollama', llmUrl: ollamaUrl, llmModel: NAME },
      llamaCpp: { llmApi: 'openai', llmUrl: `http://127.0.0.1:${port}/v1`, llmModel: NAME },
      stop,
    };
  }

  return withLock(dir, {}, start).catch(async (error) => {
    await stop();
    throw error;
  });
}
