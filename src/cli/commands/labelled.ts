import { type Command, Option } from 'commander';
import { type CommandGroup, listed } from './command-group.ts';
import { addTrainManipulationCommand } from './train-manipulation.ts';
import { addTrainSignalCommands } from './train-signals.ts';

export const addLabelledCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
  const addLabelledInput = (command: Command, file = '<file>') =>
    command
      .argument(file, 'one request per line, with its "label"; "-" reads standard input')
      .option('--map <field=column>', "read a field from a data set's column (repeatable)", listed)
      .option('--json', 'print the metrics and every result as JSON');

  const evaluate = addLabelledInput(program.command('eval'), '[file]')
    .description('measure the checker on your labelled answers, or compare two runs')
    .addOption(new Option('--task <task>', 'repair also measures edits').choices(['check', 'repair']).default('check'))
    .option('--evidence <kinds>', 'where to look for a line that has no sources (default: corpus)', listed)
    .option('--compare <run...>', 'a run saved with --json, to set this one against; or two, and no file')
    .action(async (file, flags) => setExitCode(await (await import('../evaluate.ts')).evaluate(file, flags)));

  const diagnose = addLabelledInput(program.command('diagnose'), '[file]')
    .description('show accuracy per class of reasoning, on your answers or a built-in set')
    .option('--evidence <kinds>', 'where to look for a line that has no sources (default: corpus)', listed)
    .action(async (file, flags) => setExitCode(await (await import('../diagnose.ts')).diagnose(file, flags)));

  const train = addLabelledInput(program.command('train'))
    .description('fit the judge to your labelled answers, for use with --head')
    .option('--name <name>', 'save the head under this name')
    .addOption(new Option('-o, --out <file>', 'save the head as this file').conflicts('name'))
    .option('--epochs <number>', 'passes over the data (default: 4 to 100, by its size)', Number)
    .option('--generate', 'also learn from examples made by rule from the training answers')
    .action(async (file, flags) => setExitCode(await (await import('../train.ts')).train(file, flags)));

  addTrainManipulationCommand(train, { setExitCode, addSettings });
  addTrainSignalCommands(train, { setExitCode, addSettings });
  for (const command of [evaluate, diagnose]) addSettings(command);
  addSettings(train, [
    'model',
    'multilingualModel',
    'precision',
    'threads',
    'strictness',
    'resultCache',
    'home',
    'cache',
  ]);
};
