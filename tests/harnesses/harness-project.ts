import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { serveOnLoopback } from '../support/loopback.ts';

const EXAMPLES = resolve('examples/harnesses');

export const requireHarness = createRequire(join(EXAMPLES, 'package.json'));

/** A copy of the examples, with `files` added. It lies inside the clone, whose vitest the examples use. */
export async function createHarnessProject(files: Record<string, string> = {}) {
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync(resolve('.cache/harness-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(EXAMPLES, folder, { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
  symlinkSync(join(EXAMPLES, 'node_modules'), join(folder, 'node_modules'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);

  // It stands in for the wiki, and for a proxy: promptfoo posts one event even with its telemetry off.
  const outside = await serveOnLoopback((response) => response.writeHead(404).end());
  outside.server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^VITEST|_proxy$/i.test(name))),
    HTTP_PROXY: outside.url,
    HTTPS_PROXY: outside.url,
    NO_PROXY: '127.0.0.1',
    NO_COLOR: '1',
    FACTMEND_HOME: join(folder, 'home'),
    FACTMEND_WIKIPEDIA_URL: `${outside.url}/api.php`,
    PROMPTFOO_CONFIG_DIR: join(folder, 'promptfoo'),
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_SHARING: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
    PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  };

  return {
    wikiRequests: outside.requests,
    readJson: (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8')),
    node: (...args: string[]) =>
      new Promise<{ code: unknown; output: string }>((done) => {
        const child = execFile(process.execPath, args, { cwd: folder, env }, (error, stdout, stderr) =>
          done({ code: error ? (error.code ?? error.signal) : 0, output: stdout + stderr }),
        );
        child.stdin?.end();
        onTestFinished(() => void child.kill('SIGKILL'));
      }),
  };
}
