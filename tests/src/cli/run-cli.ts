import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));
export const WRONG = 'The Sydney Harbour Bridge opened in 1923.';
export const RIGHT = 'The Sydney Harbour Bridge opened in 1932.';

/** A scratch folder that holds `files`, and the built CLI to run in it. Nothing that it runs can reach a real wiki. */
export function createProject(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'factmend-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  const env = {
    ...process.env,
    FACTMEND_HOME: path('home'),
    FACTMEND_THREADS: '1',
    FACTMEND_WIKIPEDIA_URL: 'http://127.0.0.1:1/api.php',
  };

  function start(args: string[], input: string | Buffer = '') {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: folder, env });
    onTestFinished(() => void child.kill('SIGKILL'));
    const [out, err]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => err.push(chunk));
    child.stdin.on('error', () => {}).end(input);
    const ended = once(child, 'close').then(([code]) => {
      const bytes = Buffer.concat(out);
      return { code, bytes, stdout: bytes.toString(), stderr: Buffer.concat(err).toString() };
    });
    return { child, ended };
  }

  return {
    folder,
    env,
    path,
    start,
    run: (args: string[], input?: string | Buffer) => start(args, input).ended,
    read: (name: string) => readFileSync(path(name), 'utf8'),
  };
}
