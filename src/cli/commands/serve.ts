import type { CommandGroup } from './command-group.ts';

export const addServeCommand: CommandGroup = (program, { setExitCode, addSettings }) => {
  const serve = program
    .command('serve')
    .description('run the review page and the HTTP API')
    .action(async (flags) => setExitCode(await (await import('../serve.ts')).serve(flags)));

  addSettings(serve, 'server');
};
