import type { CommandGroup } from './command-group.ts';

export const addWorkerCommand: CommandGroup = (program, { setExitCode, addSettings }) => {
  const worker = program
    .command('worker')
    .description("work on the servers' batch jobs, from FACTMEND_DATABASE_URL or this machine's home")
    .action(async (flags) => setExitCode(await (await import('../worker.ts')).worker(flags)));

  addSettings(worker, ['jobSlots', 'jobRetries', 'drainSeconds', 'logLevel']);
  addSettings(worker);
};
