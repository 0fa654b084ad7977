import { type Command, Option } from 'commander';
import type { TaskName } from '../../../domain/tasks.ts';
import { type CommandGroup, listed, repeated } from './command-group.ts';

const BATCH_TASKS: TaskName[] = ['check', 'repair', 'match', 'screen', 'extract'];

function addRequestFlags(command: Command): Command {
  return command
    .option('-s, --source <file>', 'check against this file, and send nothing outside (repeatable)', repeated)
    .option('-q, --question <text>', 'what the answer replies to')
    .option(
      '--evidence <kinds>',
      'where to look: sources, corpus, wikipedia, web, fact-checks, graph, or several with commas',
      listed,
    )
    .option('--collection <name>', 'check against this collection of the corpus (repeatable)', listed)
    .option('--language <tag>', "the answer's language, like en (default: detected)")
    .option('--as-of <date>', 'when the answer was written, like 2026-03-15')
    .addOption(new Option('--offsets <unit>', 'the unit of spans in JSON').choices(['utf16', 'codepoint']));
}

export const addAnswerCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
  const check = addRequestFlags(program.command('check'))
    .description('show the faults in an answer or in many documents, with their evidence')
    .argument('[path...]', 'text or Markdown files, or folders of them; "-" or none reads standard input')
    .option('--json', 'print the whole report as JSON')
    .addOption(new Option('--format <format>', 'for CI').choices(['text', 'json', 'sarif', 'junit']).conflicts('json'))
    .addOption(new Option('--html [file]', 'write the review as one page to share').conflicts(['json', 'format']))
    .option('-o, --out <file>', 'write the SARIF or JUnit report here, and print the text too')
    .action(async (paths, flags) => setExitCode(await (await import('../check.ts')).check(paths, flags)));

  const repair = addRequestFlags(program.command('repair'))
    .description('print an answer with its faults mended')
    .argument('[file]', 'the answer, as text or Markdown; "-" or none reads standard input')
    .option('--json', 'print the whole report as JSON')
    .addOption(new Option('--diff', 'print a unified diff instead of the text').conflicts('json'))
    .option('--write', 'change the file in place instead of printing the text')
    .action(async (file, flags) => setExitCode(await (await import('../repair.ts')).repair(file, flags)));

  const batch = addRequestFlags(program.command('batch'))
    .description('run a task on each line of a JSON Lines file; resumable')
    .argument('<file>', 'one request per line, with an optional "id"; "-" reads standard input')
    .addOption(new Option('--task <task>', 'what to do with each line').choices(BATCH_TASKS).default('check'))
    .option('-o, --out <file>', 'where to write, and what to resume (default: standard output)')
    .option('--map <field=column>', "read a request field from a data set's column (repeatable)", listed)
    .option('--summary <file>', 'also write the closing summary here, as JSON')
    .action(async (file, flags) => setExitCode(await (await import('../batch/batch.ts')).batch(file, flags)));

  for (const command of [check, repair, batch]) addSettings(command);
};
