// What `npm start`, `npm test` and their kin run: the set-up, then the task with the user's arguments.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI, ROOT, runNode, setUp, step } from './set-up.js';

const [task, ...args] = process.argv.slice(2);

// npm moves to the package's folder, but the user's paths start where the command was typed.
const typedIn = { cwd: process.env.INIT_CWD };

const runTypeScript = (file) =>
  runNode([join(ROOT, 'node_modules/tsx/dist/cli.mjs'), join(ROOT, file), ...args], typedIn);

const TASKS = {
  async start() {
    const serves = args.length === 0 || (args[0].startsWith('-') && !/^(-h|-V|--help|--version)$/.test(args[0]));
    // In this process, so that no kill can leave a server or a batch running behind it.
    process.chdir(typedIn.cwd);
    process.argv = [process.execPath, CLI, ...(serves ? ['serve'] : []), ...args];
    await import(pathToFileURL(CLI).href);
    return process.exitCode;
  },
  async test() {
    await step('Preparing the model', [CLI, 'models', 'pull']);
    return runNode([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...args]);
  },
  eval: () => runTypeScript('evals/main.ts'),
  bench: () => runTypeScript('evals/bench/main.ts'),
  fuzz: () => runTypeScript('scripts/fuzz-api.ts'),
  train: () => runTypeScript('evals/train/main.ts'),
  // What npm runs before it packs, and after it installs a clone.
  prepare: () => 0,
};

await setUp({ afresh: task === 'prepare' });
process.exitCode = await TASKS[task]();
