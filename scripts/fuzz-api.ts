// Runs Schemathesis against the OpenAPI document of a server that it starts. Arguments go to `schemathesis run`.
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeTinyModel } from '../tests/support/tiny-model.ts';
import { freePort } from './free-port.ts';

const VERSION = '4.32.5';
const ROOT = join(import.meta.dirname, '..');
const FOLDER = join(ROOT, '.cache/fuzz');
const HOOKS = { SCHEMATHESIS_HOOKS: join(ROOT, 'scripts/fuzz-hooks.py'), PYTHONDONTWRITEBYTECODE: '1' };
const CONFIG = ['--config-file', join(ROOT, 'scripts/fuzz-api.toml')];

function install(): string {
  const venv = join(FOLDER, `schemathesis-${VERSION}`);
  const program = join(venv, 'bin/schemathesis');
  if (existsSync(program)) return program;
  execFileSync('python3', ['-m', 'venv', venv], { stdio: 'inherit' });
  execFileSync(join(venv, 'bin/pip'), ['install', '--quiet', `schemathesis==${VERSION}`], { stdio: 'inherit' });
  return program;
}

/** Whatever a generated request names, the server can reach only `mock`. */
function settingsFor(mock: string, home: string, key: string) {
  const tiny = (use: 'nli' | 'ranking') => writeTinyModel('deberta-v3', join(FOLDER, use), 1, use);
  // Extraction runs only on the multilingual model and the embedder that it was trained on, so those are real.
  const models = { MODEL: tiny('nli'), RANKER: tiny('ranking'), ANSWERER: 'none' };
  const services = ['WIKIPEDIA', 'SEARXNG', 'TAVILY', 'GOOGLE', 'FEED'].map((name) => [`${name}_URL`, mock]);
  // The only domain that is allowed is also blocked, so no page or picture is ever looked up or fetched.
  const web = { WEB_ALLOW: 'nothing.invalid', WEB_BLOCK: 'nothing.invalid' };
  const server = { HOME: home, API_KEYS: `fuzz:${key}:1000000`, THREADS: '1', JOB_RETRIES: '0', LOG_LEVEL: 'warn' };
  const own = Object.entries({ ...models, ...Object.fromEntries(services), ...web, ...server });
  // The user's own settings could name a database, an LLM or an upstream.
  const kept = Object.entries(process.env).filter(([name]) => !/^(?:FACTMEND_(?!CACHE$)|OTEL_)/.test(name));
  return Object.fromEntries([...kept, ...own.map(([name, value]) => [`FACTMEND_${name}`, value])]);
}

mkdirSync(FOLDER, { recursive: true });
const program = install();
const mock = createServer((_, response) => response.end('{"query": {"search": [], "pages": []}, "results": []}'));
await once(mock.listen(0, '127.0.0.1'), 'listening');
const [home, key, port] = [mkdtempSync(join(tmpdir(), 'factmend-fuzz-')), randomUUID(), await freePort()];
const log = join(FOLDER, 'server.log');
const server = spawn(process.execPath, [join(ROOT, 'dist/cli.js'), 'serve', '--port', String(port)], {
  env: settingsFor(`http://127.0.0.1:${(mock.address() as AddressInfo).port}/`, home, key),
  stdio: ['ignore', 'pipe', openSync(log, 'w')],
});
const stopped = once(server, 'exit');
try {
  await Promise.race([once(server.stdout as NodeJS.ReadableStream, 'data'), stopped]);
  const target = [`http://127.0.0.1:${port}/openapi.json`, '--header', `Authorization: Bearer ${key}`];
  const fuzzer = spawn(program, [...CONFIG, 'run', ...target, ...process.argv.slice(2)], {
    cwd: FOLDER,
    env: { ...process.env, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1', ...HOOKS },
    stdio: 'inherit',
  });
  process.exitCode = (await once(fuzzer, 'exit'))[0] ?? 1;
  console.log(`The server's log is ${log}`);
} finally {
  server.kill();
  await stopped;
  mock.close();
  rmSync(home, { recursive: true });
}
