import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

/** Bundles the Worker as `wrangler deploy` does, into `folder`. The first call installs wrangler. */
export async function bundleWorker(folder: string) {
  const deploy = ['run', '--silent', 'wrangler', '--', 'deploy', '--dry-run', '--outdir', folder, '--metafile'];
  const env = { ...process.env, WRANGLER_LOG_PATH: folder };
  await promisify(execFile)(process.execPath, [process.env.npm_execpath as string, ...deploy], { env });
  const config = readFileSync('wrangler.toml', 'utf8');
  const setting = (name: string) => JSON.parse(new RegExp(`^${name} = (.+)`, 'm').exec(config)?.[1] as string);
  const { Miniflare } = createRequire(resolve('scripts/wrangler/package.json'))('miniflare');
  const script = readFileSync(join(folder, 'main.js'), 'utf8');

  /** Runs it in workerd, on loopback. */
  async function start(bindings: Record<string, string>) {
    const miniflare = new Miniflare({
      cf: false,
      host: '127.0.0.1',
      modules: [{ type: 'ESModule', path: 'main.js', contents: script }],
      compatibilityDate: setting('compatibility_date'),
      compatibilityFlags: setting('compatibility_flags'),
      bindings,
      // With no proxy of Miniflare's before it, the Worker learns when a client leaves.
      unsafeDirectSockets: [{ host: '127.0.0.1' }],
    });
    return { url: (await miniflare.unsafeGetDirectURL()).origin as string, stop: () => miniflare.dispose() };
  }
  const { inputs } = JSON.parse(readFileSync(join(folder, 'bundle-meta.json'), 'utf8'));
  return { script, inputs: inputs as Record<string, { imports: { path: string; original?: string }[] }>, start };
}
