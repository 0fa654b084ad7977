import { Option } from 'commander';
import { type CommandGroup, repeated } from './command-group.ts';

export const addScreenCommand: CommandGroup = (program, { setExitCode, addSettings }) => {
  const screen = program
    .command('screen')
    .description(
      'show the manipulation in a text, its fake-news risk and pictures that do not fit it; it needs no evidence',
    )
    .argument('[file]', 'the text, plain or Markdown; "-" or none reads standard input')
    .option('--title <text>', 'its headline')
    .option('--image <file|url>', 'a picture to compare with the text (repeatable)', repeated)
    .option('--domain <name>', 'its field, like health or politics (default: inferred)')
    .option('--language <tag>', "the text's language, like en (default: detected)")
    .addOption(new Option('--offsets <unit>', 'the unit of spans in JSON').choices(['utf16', 'codepoint']))
    .option('--json', 'print the whole result as JSON')
    .action(async (file, flags) => setExitCode(await (await import('../screen.ts')).screen(file, flags)));
  addSettings(screen);
};
