import { type Command, Option } from 'commander';
import type { SettingName } from '../../parse-setting.ts';
import { type CommandGroup, listed, repeated } from './command-group.ts';

const EMBEDDING: SettingName[] = ['claimEmbedder', 'embedder', 'precision', 'threads', 'home', 'tenant', 'cache'];

const addFillFlags = (command: Command) =>
  command
    .option('--language <tags>', 'keep only the fact-checks in these languages, like en,es', listed)
    .option('--no-embed', 'index only their words: done in seconds, but matching is slower and finds less');

export const addFactCheckCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
  const code = () => import('../fact-checks.ts');
  const match = program
    .command('match')
    .description('show the earlier fact-checks of a claim or a post')
    .argument('[file]', 'the claim or post; "-" or none reads standard input')
    .option('--limit <number>', 'how many to show, up to 100 (default: 5)', Number)
    .option('--language <tag>', "the text's language, like en (default: detected)")
    .option('--json', 'print the whole result as JSON')
    .action(async (file, flags) => setExitCode(await (await code()).match(file, flags)));
  addSettings(match, [...EMBEDDING, 'matcher', 'ranker', 'model', 'multilingualModel', 'googleUrl', 'fetchCache']);

  const store = program.command('fact-checks').description("keep fact-checkers' ratings, for match and as evidence");
  const add = addFillFlags(store.command('add'))
    .description('read files and folders, or bring them up to date')
    .argument('<path...>', 'ClaimReview as JSON or in HTML, or records as JSON Lines or CSV')
    .action(async (paths, flags) => setExitCode(await (await code()).fill(paths, flags)));
  const sync = addFillFlags(store.command('sync'))
    .description('fetch the Data Commons feed of ClaimReviews, or what is new in it')
    .action(async (flags) => setExitCode(await (await code()).fill(undefined, flags)));
  const list = store
    .command('list')
    .description('show the files and feeds in the store')
    .action(async (flags) => setExitCode(await (await code()).list(flags)));
  const remove = store
    .command('remove')
    .description('take files, folders, a feed or single fact-checks out of the store')
    .argument('[source...]', 'as list shows them; the files themselves are left alone')
    .option('--id <id>', 'a fact-check to remove (repeatable)', repeated)
    .option('--all', 'empty the store')
    .action(async (sources, flags) => setExitCode(await (await code()).remove(sources, flags)));
  for (const command of store.commands) command.option('--json', 'print the result as JSON');
  addSettings(add, EMBEDDING);
  addSettings(sync, ['feedUrl', ...EMBEDDING]);
  for (const command of [list, remove]) addSettings(command, ['home', 'tenant']);

  // The flags that it shares with `train` are parsed there.
  program.commands
    .find((command) => command.name() === 'train')
    ?.command('match')
    .description('fit the ranking of fact-checks to your pairs, for use with --matcher')
    .argument('<file>', 'a line each: {"text", "match": the id or url of a fact-check in the store, "noisy"?}')
    .configureHelp({ showGlobalOptions: true })
    .addOption(
      new Option('--batching <how>', 'what shares a batch (default: neighbours)').choices(['neighbours', 'random']),
    )
    .addOption(new Option('--normalise <how>', 'the vectors in the loss (default: l2)').choices(['l2', 'min-max']))
    .option('--contrastive <share>', 'of the loss, 0 to 1; the rest is squared error (default: 1)', Number)
    .option('--self-adaptive', 'let the adapter correct the labels as it learns')
    .option('--overlap <share>', 'of its words that a noisy pair must share to be kept (default: 0.1)', Number)
    .option('--no-adapter', 'fit only the trees, the weights and the calibration')
    .action(async (file, _, command) =>
      setExitCode(await (await import('../train-match.ts')).trainMatch(file, command.optsWithGlobals())),
    );
};
