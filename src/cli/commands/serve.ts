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
    .option('--upstream <url>', 'also serve an OpenAI-compatible proxy to this base URL')
    .addOption(
      new Option('--mode <name>', 'what the proxy does about a fault (default: mend)').choices([
        'mend',
        'strict',
        'annotate',
        'block',
        'shadow',
      ]),
    )
    .option('--quotes', "let the proxy's reports quote the evidence, which includes the prompt")
    .option('--notice <text>', 'what stands in place of a blocked answer')
    .option('--deadline <ms>', 'the longest that the proxy holds a sentence back', Number)
    .addOption(new Option('--on-deadline <action>', 'what then becomes of it').choices(['release', 'withhold', 'fail']))
    .action(async (flags) => setExitCode(await (await import('../serve.ts')).serve(flags)));

  addSettings(serve);
};
