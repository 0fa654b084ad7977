import type { CommandGroup } from './command-group.ts';

/** A subcommand of `train`, which reads the flags that it shares with it. */
export const addTrainManipulationCommand: CommandGroup = (train, { setExitCode }) => {
  const command = train
    .command('manipulation')
    .description('fit the manipulation head to your marked texts, for use with --manipulation-head')
    .argument('<file>', 'one JSON object per line, with "text" and its "spans"; "-" reads standard input')
    .configureHelp({ showGlobalOptions: true });
  command.action(async (file) => {
    const { trainManipulation } = await import('../train-manipulation.ts');
    setExitCode(await trainManipulation(file, command.optsWithGlobals()));
  });
};
