// Plain JavaScript with no dependencies, because it runs before they are installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');

const SOURCE_FOLDERS = ['domain', 'prompts', 'tools', 'agents', 'src'];
const BUILD_SETTINGS = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsdown.config.ts',
  'scripts/licences.ts',
  'scripts/page-build.ts',
];

/** Spelled out, because NODE_ENV=production and `npm start -s` would drop the build tools and the errors. */
const INSTALL_FLAGS = ['--include=dev', '--loglevel=warn', '--ignore-scripts', '--no-audit', '--no-fund'];

/** The CLI's code for an unexpected failure; 1 would read as "a fault was found". */
const FAILED = 70;

/** Installs and builds, each only when needed. A package is built `afresh`, with no chunk of an earlier build. */
export async function setUp({ afresh }) {
  await install('dependencies');
  if (afresh || !isBuilt()) {
    await step('Building', [join(ROOT, 'node_modules/tsdown/dist/run.mjs'), ...(afresh ? ['--clean'] : [])]);
  }
}

/** Installs what the lock in `folder` lists, unless that is done. */
export async function install(what, folder = ROOT) {
  if (isInstalled(folder)) return;
  // `npm ci` would first delete packages that a running process may be using.
  const command = existsSync(join(folder, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  await step(`Installing ${what}`, npm(...command, ...INSTALL_FLAGS, '--prefix', folder));
}

/** Runs one step of the set-up. Standard input and output are left to the command that the user asked for. */
export async function step(title, args) {
  console.error(`${title}…`);
  const code = await runNode(args, { cwd: ROOT, stdio: ['ignore', 2, 2] });
  if (code === 0) return;
  if (code > 128) process.exit(code);
  console.error(`error: ${title} failed. Mend the cause above, then run the command again.`);
  process.exit(FAILED);
}

/** Passes signals on to the child, and gives its exit code as a shell would. */
export async function runNode(args, options) {
  const child = spawn(process.execPath, args, { stdio: 'inherit', ...options });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const forward = (signal) => child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  const [code, signal] = await once(child, 'exit');
  for (const signal of signals) process.off(signal, forward);
  return code ?? 128 + constants.signals[signal];
}

/** The arguments that make Node run the npm that started this script. */
function npm(...args) {
  return [process.env.npm_execpath, ...args];
}

/** npm writes its record of node_modules last, so an interrupted install does not count. */
function isInstalled(folder) {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(folder, record))) return false;
  const [wanted, found] = ['package-lock.json', record].map(
    (file) => JSON.parse(readFileSync(join(folder, file), 'utf8')).packages,
  );
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => !path || (found[path] ? found[path].version === version : optional),
  );
}

function isBuilt() {
  const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = SOURCE_FOLDERS.map((folder) => join(ROOT, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  const builtAt = Math.min(changedAt(CLI), changedAt(join(ROOT, 'dist/page.html')));
  return [...sources, ...BUILD_SETTINGS.map((file) => join(ROOT, file))].every((path) => changedAt(path) <= builtAt);
}
