import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addAnswerCommands } from './commands/answers.ts';
import type { CommandGroup } from './commands/command-group.ts';
import { addCorpusCommands } from './commands/corpus.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addExtractCommands } from './commands/extract.ts';
import { addFactCheckCommands } from './commands/fact-checks.ts';
import { addGraphCommands } from './commands/graph.ts';
import { addLabelledCommands } from './commands/labelled.ts';
import { addMcpCommand } from './commands/mcp.ts';
import { addModelCommands } from './commands/models.ts';
import { addScreenCommand } from './commands/screen.ts';
import { addServeCommand } from './commands/serve.ts';
import { addWorkerCommand } from './commands/worker.ts';
import { printable } from './terminal.ts';

const EXAMPLES = `
Examples:
  factmend check answer.md --source notes.txt
  factmend repair answer.md --source notes.txt --diff
  factmend corpus add handbook/ && factmend check answer.md
  factmend batch in.jsonl --task repair --out out.jsonl

Exit codes: 0 no fault, 1 a fault, 2 bad usage or input, 3 something unchecked.`;

/** In the order of --help. */
const GROUPS = [
  addAnswerCommands,
  addScreenCommand,
  addExtractCommands,
  addLabelledCommands,
  addServeCommand,
  addWorkerCommand,
  addMcpCommand,
  addCorpusCommands,
  addFactCheckCommands,
  addGraphCommands,
  addModelCommands,
  addDoctorCommand,
];

export async function createProgram(args: string[], setExitCode: (code: number) => void): Promise<Command> {
  const program = new Command('factmend')
    .description('Check an LLM answer claim by claim against evidence, and mend what is wrong.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(printable(message)) })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', EXAMPLES);
  // The settings' flags come from their schema, which takes time: only a command that is named needs them.
  const flags = args.some((arg) => !arg.startsWith('-')) ? await import('./setting-flags.ts') : undefined;
  const addSettings: Parameters<CommandGroup>[1]['addSettings'] = (command, ...rest) => {
    // A group's default command need not be named.
    if ([command, command.parent].some((one) => one && args.includes(one.name())))
      flags?.addSettingFlags(command, ...rest);
  };
  for (const add of GROUPS) add(program, { setExitCode, addSettings });
  return program;
}
