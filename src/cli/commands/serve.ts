import { InvalidArgumentError, Option } from 'commander';
import { type CommandGroup, listed } from './command-group.ts';

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Expected 0 to 65535.');
  return Number(value);
}

export const addServeCommand: CommandGroup = (program, { setExitCode, addSettings }) => {
  const serve = program
    .command('serve')
    .description('run the review page and the HTTP API')
    .addOption(new Option('--port <number>', '0 picks a free one').env('PORT').argParser(parsePort).default(8787))
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allow-host <name>', 'also answer to this host name, as behind a proxy (repeatable)', listed)
    .action(async (flags) => setExitCode(await (await import('../serve.ts')).serve(flags)));

  addSettings(serve);
};
