import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { FactmendError } from '../../domain/errors.ts';
import { installPackages, MEDIAWIKI } from './install-packages.ts';
import { loadPages, phpEnvironment, readPages, type WikiPage } from './load-pages.ts';

export interface WikiOptions {
  /** The pages, or a file of them as JSON Lines, gzipped or not. Their text is wikitext. */
  pages: string | WikiPage[];
  /** Default: a free one. */
  port?: number | undefined;
  /** Kept, and reused while the pages are the same. Default: a temporary folder, removed by `stop`. */
  dir?: string | undefined;
}

export interface Wiki {
  /** The address of api.php. */
  url: string;
  stop(): Promise<void>;
}

/** Serves the pages from a real MediaWiki on loopback. */
export async function startWiki(options: WikiOptions): Promise<Wiki> {
  const pages = typeof options.pages === 'string' ? await readPages(options.pages) : options.pages;
  const advice = await installPackages();
  if (advice) throw new FactmendError('source-unavailable', advice);
  const dir = resolve(options.dir ?? (await mkdtemp(join(tmpdir(), 'factmend-wiki-'))));
  const clean = async () => {
    if (!options.dir) await rm(dir, { recursive: true, force: true });
  };
  try {
    await loadPages(pages, dir);
    const server = await serve(dir, options.port ?? 0);
    return { url: server.url, stop: () => server.stop().then(clean) };
  } catch (error) {
    await clean();
    throw error;
  }
}

/** For tests: whether a wiki can run here. Where it cannot, this says why, and throws when CI is set. */
export async function canRunWiki(): Promise<boolean> {
  const advice = await installPackages();
  if (advice && process.env.CI) throw new Error(advice);
  if (advice) console.warn(`Skipping the tests that need a wiki. ${advice}`);
  return !advice;
}

async function serve(dir: string, port: number): Promise<Wiki> {
  // The shell leads a process group of its own and ends it when its input closes, so no worker outlives this process.
  const script = '(php -q -S "127.0.0.1:$0" -t "$1"; kill 0) & read -r _; kill 0';
  const server = spawn('sh', ['-c', script, String(port), MEDIAWIKI], {
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
    env: { ...phpEnvironment(dir), PHP_CLI_SERVER_WORKERS: '4' },
  });
  const closed = once(server, 'close');
  const stop = async () => {
    server.stdin.destroy();
    await closed;
  };
  let last = '';
  for await (last of createInterface(server.stderr)) {
    const origin = /\((http:\S+)\) started/.exec(last)?.[1];
    if (!origin) continue;
    setImmediate(() => server.stderr.resume());
    return { url: `${origin}/api.php`, stop };
  }
  await stop();
  throw new FactmendError(
    'source-unavailable',
    `The wiki did not start on port ${port}; try another. PHP said: ${last}`,
  );
}
