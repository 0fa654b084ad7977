import { type CommandGroup, listed } from './command-group.ts';

export const addGraphCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
  const graph = program.command('graph').description('keep a catalogue or a knowledge graph as exact evidence');
  graph
    .command('add')
    .description('read facts and ontologies, or bring them up to date')
    .argument('<file...>', 'Turtle, N-Triples, the JSON form of an ontology, or a CSV table')
    .option('--functional <names>', 'properties that take one value only, so that another is refuted', listed)
    .action(async (paths, flags) => setExitCode(await (await import('../graph.ts')).addToGraph(paths, flags)));
  graph
    .command('list')
    .description('show the files in the graph')
    .action(async (flags) => setExitCode(await (await import('../graph.ts')).listGraph(flags)));
  graph
    .command('remove')
    .description('take files out of the graph')
    .argument('<file...>', 'as they were added; the files themselves are left alone')
    .action(async (paths, flags) => setExitCode(await (await import('../graph.ts')).removeFromGraph(paths, flags)));
  for (const command of graph.commands)
    addSettings(command.option('--json', 'print the result as JSON'), ['home', 'tenant']);
};
