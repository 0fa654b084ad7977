import { type CommandGroup, listed } from './command-group.ts';

export const addCorpusCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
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
    .action(async (paths, flags) => setExitCode(await (await import('../corpus.ts')).addToCorpus(paths, flags)));
  corpus
    .command('list')
    .description('show the collections')
    .action(async (flags) => setExitCode(await (await import('../corpus.ts')).listCorpus(flags)));
  corpus
    .command('remove')
    .description('take files, folders or a whole collection out of the corpus')
    .argument('[path...]', 'as they were added; the files themselves are left alone')
    .option('--collection <name>', 'the collection to remove, or to remove the paths from')
    .action(async (paths, flags) => setExitCode(await (await import('../corpus.ts')).removeFromCorpus(paths, flags)));
  corpus
    .command('search')
    .description('show the passages that best match a claim or some words')
    .argument('<words...>', 'plain text; there are no operators')
    .option('--collection <name>', 'search only this collection (repeatable)', listed)
    .option('-q, --question <text>', 'what the claim replies to')
    .option('--language <tag>', 'of the words, like en (default: detected)')
    .option('--limit <number>', 'how many passages to show, up to 100 (default: 10)', Number)
    .action(async (words, flags) => setExitCode(await (await import('../corpus.ts')).searchCorpus(words, flags)));
  for (const command of corpus.commands)
    addSettings(command.option('--json', 'print the result as JSON'), ['home', 'tenant']);
};
