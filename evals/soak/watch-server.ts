import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../domain/settings.ts';
import { createProxyFetch } from '../../src/proxy-fetch.ts';
import { CLI } from '../paths.ts';
import { childrenOf, megabytesOf } from '../run/process-tree.ts';
import { withFolder } from '../run/scratch.ts';

const PROBE_EVERY_MS = 100;
const SAMPLE_EVERY_MS = 1000;

export type Watched = ReturnType<typeof watch>;

export interface Call {
  path: string;
  body: Buffer;
}

/** Runs `work` on a real `serve` that has no result cache and searches nowhere, while probing it and weighing it. */
export function withWatchedServer<Result>(settings: Settings, work: (server: Watched) => Promise<Result>) {
  return withFolder((home) => serveIn(home, settings, work));
}

async function serveIn<Result>(
  home: string,
  { model, precision, threads, cache }: Settings,
  work: (server: Watched) => Promise<Result>,
): Promise<Result> {
  const config = join(home, 'factmend.json');
  const settings = { model, precision, threads, cache, home, resultCache: false, evidence: [], port: 0 };
  writeFileSync(config, JSON.stringify({ ...settings, logLevel: 'error' }));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(FACTMEND_|PORT$)/.test(name)));
  const child = spawn(process.execPath, [CLI, 'serve', '--config', config], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const stop = new AbortController();
  try {
    const [said] = await Promise.race([once(child.stdout, 'data'), exited]);
    const url = /http:\S+/.exec(String(said))?.[0];
    if (!url || !child.pid) throw new Error('The server did not start.');
    return await work(watch(url, child.pid, stop.signal));
  } finally {
    stop.abort();
    child.kill('SIGTERM');
    await exited;
  }
}

function watch(url: string, pid: number, signal: AbortSignal) {
  const send = createProxyFetch({ headersTimeout: 0 });
  const probes: { at: number; ms: number; isOk: boolean }[] = [];
  const memory: { at: number; server: number; models: number }[] = [];
  const probe = () =>
    fetch(`${url}/health`).then(
      (reply) => reply.text().then(() => reply.ok),
      () => false,
    );

  void (async () => {
    // The first call loads the client.
    for (await probe(); !signal.aborted; await sleep(PROBE_EVERY_MS)) {
      const at = performance.now();
      probes.push({ at, isOk: await probe(), ms: performance.now() - at });
    }
  })();
  const sampling = setInterval(() => {
    const models = childrenOf(pid).reduce((sum, child) => sum + megabytesOf(child), 0);
    memory.push({ at: performance.now(), server: megabytesOf(pid), models });
  }, SAMPLE_EVERY_MS);
  signal.addEventListener('abort', () => clearInterval(sampling));

  return {
    probes,
    memory,
    async post({ path, body }: Call, leaving: AbortSignal | null = null) {
      const started = performance.now();
      const headers = { 'content-type': 'application/json' };
      const response = await send(url + path, { method: 'POST', headers, body, signal: leaving });
      const text = await response.text();
      const seconds = (performance.now() - started) / 1000;
      return { status: response.status, text, seconds, hasRetryAfter: response.headers.has('retry-after') };
    },
    metrics: async () => (await fetch(`${url}/metrics`)).text(),
  };
}
