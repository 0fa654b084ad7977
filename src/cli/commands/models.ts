import type { CommandGroup } from './command-group.ts';

export const addModelCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
  const models = program.command('models').description('list, download or remove cached models');
  const list = models
    .command('list', { isDefault: true })
    .description('show what is cached')
    .option('--json', 'print the list as JSON')
    .action(async (flags) => setExitCode(await (await import('../models.ts')).listModels(flags)));
  const pull = models
    .command('pull')
    .description('download and build a model, so that later runs need no network')
    .argument('[name]', 'a name on the hub, or a folder (default: the English model)')
    .option('--all', 'every model that the settings name, for a machine that will be offline')
    .action(async (name, flags) => setExitCode(await (await import('../models.ts')).pullModel(name, flags)));
  const remove = models
    .command('remove')
    .description('delete a model from the cache')
    .argument('<name>', 'as `models list` shows it')
    .action(async (name, flags) => setExitCode(await (await import('../models.ts')).removeModel(name, flags)));

  addSettings(pull, [
    'model',
    'multilingualModel',
    'embedder',
    'ranker',
    'answerer',
    'captioner',
    'precision',
    'cache',
  ]);
  for (const command of [list, remove]) addSettings(command, ['cache']);
};
