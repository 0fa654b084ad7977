import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { FactmendError } from '../domain/errors.ts';
import { EXIT, exitCodeOfError } from '../src/cli/exit-code.ts';
import { addSettingFlags } from '../src/cli/setting-flags.ts';
import { print, printMessage, toJson } from '../src/cli/terminal.ts';
import { badInput, cannot } from '../src/cli/user-error.ts';
import { withFactmend } from '../src/cli/with-factmend.ts';
import type { EvalFlags } from './run/job.ts';
import { JOBS } from './run/jobs.ts';

const ROOT = join(import.meta.dirname, '..');

function parseLimit(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(value);
}

async function run(names: string[], flags: EvalFlags): Promise<void> {
  const jobs = new Map(names.flatMap((name) => (JOBS[name] ? [[name, JOBS[name](flags)] as const] : [])));
  const { out } = flags;
  const describe = ['describe', '--always', '--dirty', '--abbrev=40'];
  const commit = out && execFileSync('git', describe, { cwd: ROOT, encoding: 'utf8' }).trim();
  await withFactmend(flags, async (factmend) => {
    if (factmend.settings.databaseUrl) {
      throw badInput('The evals would fill the stores in your database. Run them without FACTMEND_DATABASE_URL.');
    }
    const { fingerprint } = factmend;
    const settings = Object.fromEntries(
      Object.entries(factmend.settings).filter(([name]) => !/Key$|^databaseUrl$/.test(name)),
    );
    const sets: Record<string, object> = {};
    const save = async () =>
      out &&
      writeFile(out, toJson({ commit, settings, fingerprint, limit: flags.limit, sets })).catch(cannot(`write ${out}`));
    // Once before any work, so that a bad path costs nothing.
    await save();
    for (const [name, job] of jobs) {
      const { text, saved } = await job(factmend);
      sets[name] = saved;
      await print(`${text}\n`);
      await save();
    }
  });
}

const program = new Command('npm run eval --')
  .description('Measure factmend on named sets; docs/evaluation.md describes them.')
  .addArgument(new Argument('<set...>', 'what to run').choices(Object.keys(JOBS)))
  .option('--data <folder>', 'holds a folder per set; the cases are in ../cases from it', join(ROOT, '../shared/data'))
  .addOption(new Option('--split <name>', 'of a set that is split').choices(['held-out', 'tuning']).default('held-out'))
  .option('--limit <number>', 'take a seeded sample of each set; for corpus, how many passages to index', parseLimit)
  .option('--out <file>', 'save the commit, settings, fingerprint and every result as JSON')
  .option('--minutes <number>', 'for soak: how long the overload lasts', parseLimit, 20)
  .option('--verbose', 'list the records that fail')
  .option('--peer <command>', 'for pairs: what runs the same model under PyTorch')
  .option('--result-cache', 'reuse judgements from earlier runs, which spoils the timing', false)
  .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.badInput))
  .action(run);
addSettingFlags(program);

await program.parseAsync().catch((error) => {
  if (!(error instanceof FactmendError)) throw error;
  printMessage(`error: ${error.message}`);
  process.exitCode = exitCodeOfError(error.code);
});
