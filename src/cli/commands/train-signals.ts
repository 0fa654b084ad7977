import { Option } from 'commander';
import { type CommandGroup, listed } from './command-group.ts';

const SIGNALS = {
  risk: {
    description: 'fit the fake-news risk to your labelled news, for use with --risk-head',
    lines: '"text" and "label" (real, fake or other), and optionally "title", "domain" and "group"',
    models: ['embedder'],
  },
  pictures: {
    description: 'fit the picture check to your labelled pairs, for use with --picture-head',
    lines: '"text", "image" and "label" (match or mismatch), and optionally "title" and "group"',
    models: ['embedder', 'captioner'],
  },
} as const;

export type SignalName = keyof typeof SIGNALS;

/** Subcommands of `train`, which reads the flags that they share with it. */
export const addTrainSignalCommands: CommandGroup = (train, { setExitCode, addSettings }) => {
  for (const [name, { description, lines, models }] of Object.entries(SIGNALS)) {
    const command = train
      .command(name)
      .description(description)
      .argument('<file>', `one JSON object per line, with ${lines}; "-" reads standard input`)
      .option('--map <field=column>', "read a field from a data set's column (repeatable)")
      .option('--labels <value=label>', "what a data set's own labels mean, as in 1=fake,0=real", listed)
      .option('--name <name>', 'save the head under this name')
      .addOption(new Option('-o, --out <file>', 'save the head as this file'))
      .option('--epochs <number>', 'passes over the data (default: by its size)')
      .option('--json', 'print the result as JSON');
    command.action(async (file) => {
      const { trainSignal } = await import('../train-signal.ts');
      setExitCode(await trainSignal(name as SignalName, file, command.optsWithGlobals()));
    });
    addSettings(command, [...models, 'precision', 'threads', 'home', 'cache']);
  }
};
