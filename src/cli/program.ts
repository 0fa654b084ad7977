import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { printable } from './terminal.ts';

const EXAMPLES = `
Examples:
  factmend check answer.md --source notes.txt
  factmend repair answer.md --source notes.txt --diff
  factmend corpus add handbook/ && factmend check answer.md
  factmend batch in.jsonl --task repair --out out.jsonl

Exit codes: 0 no fault, 1 a fault, 2 bad usage or input, 3 something unchecked.`;

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
const listed = (value: string, earlier: string[] = []) => [...earlier, ...value.split(',').map((item) => item.trim())];

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Expected 0 to 65535.');
  return Number(value);
}

function addRequestFlags(command: Command): Command {
  return command
    .option('-s, --source <file>', 'check against this file, and send nothing outside (repeatable)', repeated)
    .option('-q, --question <text>', 'what the answer replies to')
    .option('--evidence <kinds>', 'where to look: sources, corpus, wikipedia, web, or several with commas', listed)
    .option('--collection <name>', 'check against this collection of the corpus (repeatable)', listed)
    .option('--language <tag>', "the answer's language, like en (default: detected)")
    .option('--as-of <date>', 'when the answer was written, like 2026-03-15')
    .addOption(new Option('--offsets <unit>', 'the unit of spans in JSON').choices(['utf16', 'codepoint']));
}

/** Each command's code is imported when it runs, so that --help and --version load neither zod nor the library. */
export async function createProgram(args: string[], setExitCode: (code: number) => void): Promise<Command> {
  const program = new Command('factmend')
    .description('Check an LLM answer claim by claim against evidence, and mend what is wrong.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(printable(message)) })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', EXAMPLES);
  const answer = new Argument('[file]', 'the answer, as text or Markdown; "-" or none reads standard input');

  const check = addRequestFlags(program.command('check'))
    .description('show the faults in an answer, with their evidence')
    .addArgument(answer)
    .option('--json', 'print the whole report as JSON')
    .action(async (file, flags) => setExitCode(await (await import('./check.ts')).check(file, flags)));

  const repair = addRequestFlags(program.command('repair'))
    .description('print an answer with its faults mended')
    .addArgument(answer)
    .option('--json', 'print the whole report as JSON')
    .addOption(new Option('--diff', 'print a unified diff instead of the text').conflicts('json'))
    .option('--write', 'change the file in place instead of printing the text')
    .action(async (file, flags) => setExitCode(await (await import('./repair.ts')).repair(file, flags)));

  const batch = addRequestFlags(program.command('batch'))
    .description('run a task on each line of a JSON Lines file; resumable')
    .argument('<file>', 'one request per line, with an optional "id"; "-" reads standard input')
    .addOption(new Option('--task <task>', 'what to do with each line').choices(['check', 'repair']).default('check'))
    .option('-o, --out <file>', 'where to write, and what to resume (default: standard output)')
    .option('--map <field=column>', "read a request field from a data set's column (repeatable)", listed)
    .action(async (file, flags) => setExitCode(await (await import('./batch/batch.ts')).batch(file, flags)));

  const addLabelledInput = (command: Command, file = '<file>') =>
    command
      .argument(file, 'one request per line, with its "label"; "-" reads standard input')
      .option('--map <field=column>', "read a field from a data set's column (repeatable)", listed)
      .option('--json', 'print the metrics and every result as JSON');

  const evaluate = addLabelledInput(program.command('eval'))
    .description('measure the checker on your labelled answers')
    .addOption(new Option('--task <task>', 'repair also measures edits').choices(['check', 'repair']).default('check'))
    .option('--evidence <kinds>', 'where to look for a line that has no sources (default: corpus)', listed)
    .action(async (file, flags) => setExitCode(await (await import('./evaluate.ts')).evaluate(file, flags)));

  const diagnose = addLabelledInput(program.command('diagnose'), '[file]')
    .description('show accuracy per class of reasoning, on your answers or a built-in set')
    .option('--evidence <kinds>', 'where to look for a line that has no sources (default: corpus)', listed)
    .action(async (file, flags) => setExitCode(await (await import('./diagnose.ts')).diagnose(file, flags)));

  const train = addLabelledInput(program.command('train'))
    .description('fit the judge to your labelled answers, for use with --head')
    .option('--name <name>', 'save the head under this name')
    .addOption(new Option('-o, --out <file>', 'save the head as this file').conflicts('name'))
    .option('--epochs <number>', 'passes over the data (default: 4 to 100, by its size)', Number)
    .option('--generate', 'also learn from examples made by rule from the training answers')
    .action(async (file, flags) => setExitCode(await (await import('./train.ts')).train(file, flags)));

  const serve = program
    .command('serve')
    .description('run the HTTP API')
    .addOption(new Option('--port <number>', '0 picks a free one').env('PORT').argParser(parsePort).default(8787))
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allow-host <name>', 'also answer to this host name, as behind a proxy (repeatable)', listed)
    .action(async (flags) => setExitCode(await (await import('./serve.ts')).serve(flags)));

  const corpus = program.command('corpus').description('keep your documents as evidence for answers with no sources');
  corpus
    .command('add')
    .description('index files and folders, or bring them up to date')
    .argument('<path...>', 'Markdown, text, HTML, PDF, DOCX, CSV, JSON, JSON Lines or a MediaWiki dump')
    .option('--collection <name>', 'where to keep them (default: "default")')
    .option('--authority <number>', "the collection's weight when sources disagree, 0 to 1 (at first 0.5)", Number)
    .option('--date <date>', 'when the collection was written, like 2026-03-15')
    .option('--private', 'let the collection refute claims, but never quote it or copy from it')
    .option('--no-private', 'undo --private')
    .action(async (paths, flags) => setExitCode(await (await import('./corpus.ts')).addToCorpus(paths, flags)));
  corpus
    .command('list')
    .description('show the collections')
    .action(async (flags) => setExitCode(await (await import('./corpus.ts')).listCorpus(flags)));
  corpus
    .command('remove')
    .description('take files, folders or a whole collection out of the corpus')
    .argument('[path...]', 'as they were added; the files themselves are left alone')
    .option('--collection <name>', 'the collection to remove, or to remove the paths from')
    .action(async (paths, flags) => setExitCode(await (await import('./corpus.ts')).removeFromCorpus(paths, flags)));
  corpus
    .command('search')
    .description('show the passages that best match a claim or some words')
    .argument('<words...>', 'plain text; there are no operators')
    .option('--collection <name>', 'search only this collection (repeatable)', listed)
    .option('-q, --question <text>', 'what the claim replies to')
    .option('--language <tag>', 'of the words, like en (default: detected)')
    .option('--limit <number>', 'how many passages to show, up to 100 (default: 10)', Number)
    .action(async (words, flags) => setExitCode(await (await import('./corpus.ts')).searchCorpus(words, flags)));
  for (const command of corpus.commands) command.option('--json', 'print the result as JSON');

  const models = program.command('models').description('list, download or remove cached models');
  const list = models
    .command('list', { isDefault: true })
    .description('show what is cached')
    .option('--json', 'print the list as JSON')
    .action(async (flags) => setExitCode(await (await import('./models.ts')).listModels(flags)));
  const pull = models
    .command('pull')
    .description('download and build a model, so that later runs need no network')
    .argument('[name]', 'a name on the hub, or a folder (default: the English model)')
    .option('--all', 'every model that the settings name, for a machine that will be offline')
    .action(async (name, flags) => setExitCode(await (await import('./models.ts')).pullModel(name, flags)));
  const remove = models
    .command('remove')
    .description('delete a model from the cache')
    .argument('<name>', 'as `models list` shows it')
    .action(async (name, flags) => setExitCode(await (await import('./models.ts')).removeModel(name, flags)));

  if (args.some((arg) => !arg.startsWith('-'))) {
    const { addSettingFlags } = await import('./setting-flags.ts');
    for (const command of [check, repair, batch, evaluate, diagnose, serve]) addSettingFlags(command);
    addSettingFlags(train, [
      'model',
      'multilingualModel',
      'precision',
      'threads',
      'strictness',
      'resultCache',
      'home',
      'cache',
    ]);
    for (const command of corpus.commands) addSettingFlags(command, ['home']);
    addSettingFlags(pull, ['model', 'multilingualModel', 'embedder', 'ranker', 'answerer', 'precision', 'cache']);
    for (const command of [list, remove]) addSettingFlags(command, ['cache']);
  }
  return program;
}
