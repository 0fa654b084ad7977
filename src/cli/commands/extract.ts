import { Option } from 'commander';
import type { CommandGroup } from './command-group.ts';

export const addExtractCommands: CommandGroup = (program, { setExitCode, addSettings }) => {
  const extract = program
    .command('extract')
    .description("show a text's terms and relations, as an ontology defines them")
    .argument('[file]', 'text, Markdown, PDF or DOCX; "-" or none reads standard input')
    .option('--ontology <file>', 'Turtle (OWL, RDFS, SKOS) or the JSON form (default: a small general one)')
    .option('--dictionary <file>', 'a CSV table of more terms, with the columns term and class')
    .option('--propose', 'add the new terms to the --dictionary, for review')
    .option('--language <tag>', "the text's language, like en (default: detected)")
    .addOption(new Option('--offsets <unit>', 'the unit of spans').choices(['utf16', 'codepoint']))
    .addOption(new Option('--format <name>', 'print RDF').choices(['turtle', 'json-ld']))
    .option('--json', 'print the whole result as JSON')
    .action(async (file, flags) => setExitCode(await (await import('../extract.ts')).extract(file, flags)));
  addSettings(extract);

  program
    .command('terms')
    .description("keep extraction's dictionary")
    .command('review')
    .description('accept, correct or refuse the terms that `extract --propose` found')
    .argument('<dictionary>', 'the CSV table')
    .action(async (file) => setExitCode(await (await import('../review-terms.ts')).reviewTerms(file)));
};
