import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { Argument, Command, Option } from 'commander';
import { badInput } from '../domain/errors.ts';
import { addSettingFlags } from '../src/cli/setting-flags.ts';
import { print, toJson } from '../src/cli/terminal.ts';
import { cannot } from '../src/cli/user-error.ts';
import { withFactmend } from '../src/cli/with-factmend.ts';
import { ROOT } from './paths.ts';
import type { EvalFlags } from './run/job.ts';
import { JOBS } from './run/jobs.ts';
import { dataOption, parseCount, runProgram } from './run/program.ts';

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
  .addOption(dataOption)
  .addOption(new Option('--split <name>', 'of a set that is split').choices(['held-out', 'tuning']).default('held-out'))
  .option('--limit <number>', 'take a seeded sample of each set; for corpus, how many passages to index', parseCount)
  .option('--out <file>', 'save the commit, settings, fingerprint and every result as JSON')
  .option('--minutes <number>', 'for soak: how long the overload lasts', parseCount, 20)
  .option('--verbose', 'list the records that fail')
  .option('--result-cache', 'reuse judgements from earlier runs, which spoils the timing', false)
  .action(run);
addSettingFlags(program);

await runProgram(program);
