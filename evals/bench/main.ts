import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Argument, Command, Option } from 'commander';
import { TASKS } from '../../domain/tasks.ts';
import { print } from '../../src/cli/terminal.ts';
import { dataOption, parseCount, runProgram } from '../run/program.ts';
import { timeDelay } from './time-delay.ts';
import { timeManipulation } from './time-manipulation.ts';
import { timePairs } from './time-pairs.ts';
import { timeServer } from './time-server.ts';
import { timeStart } from './time-start.ts';
import { timeTasks } from './time-tasks.ts';

const USUAL = { pairs: timePairs, server: timeServer, start: timeStart, tasks: timeTasks };
const PARTS = { ...USUAL, delay: timeDelay, manipulation: timeManipulation };

function describeMachine(): string {
  const vnni = process.platform === 'linux' && /vnni/.test(readFileSync('/proc/cpuinfo', 'utf8')) ? ', with VNNI' : '';
  const changed = Object.keys(process.env).filter((name) => /^FACTMEND_(?!HOME$|CACHE$)/.test(name));
  const settings = changed.length ? `settings from ${changed.join(', ')}` : 'default settings';
  return `On ${availableParallelism()} cores of ${cpus()[0]?.model}${vnni}; Node ${process.versions.node}; ${settings}.\n`;
}

async function run(names: (keyof typeof PARTS)[], flags: Parameters<typeof timeTasks>[0]): Promise<void> {
  await print(describeMachine());
  for (const name of names) await print(`\n${await PARTS[name](flags)}`);
}

const tasks = Object.keys(TASKS);

await runProgram(
  new Command('npm run bench --')
    .description('Time factmend beside PyTorch, on an idle machine; docs/speed.md gives the method.')
    .addArgument(new Argument('[part...]', 'what to time').choices(Object.keys(PARTS)).default(Object.keys(USUAL)))
    .addOption(dataOption)
    .option('--peer <file>', 'the PyTorch script (default: ../bench/pytorch_peer.py from the data folder)')
    .option('--no-peer', 'time factmend alone')
    .option('--python <command>', 'a Python that has torch and transformers', 'python3')
    .option('--pairs <number>', 'for pairs', parseCount, 150)
    .option('--answers <number>', 'for server, delay and manipulation', parseCount, 18)
    .option('--chunks <number>', "for server: how many of those the peer's slow mode gets", parseCount, 6)
    .option('--in-flight <number>', 'for server: requests at once, under load', parseCount, 8)
    .option('--runs <number>', 'for start', parseCount, 5)
    .option('--each <number>', 'for tasks: answers of each size', parseCount, 2)
    .addOption(new Option('--task <name...>', 'for tasks').choices(tasks).default(tasks))
    .action(run),
);
