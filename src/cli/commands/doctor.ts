import type { CommandGroup } from './command-group.ts';

export const addDoctorCommand: CommandGroup = (program, { setExitCode, addSettings }) => {
  const doctor = program
    .command('doctor')
    .description('say what this machine or the configuration lacks, and how to fix it')
    .option('--json', 'print the findings as JSON')
    .action(async (flags) => setExitCode(await (await import('../doctor.ts')).doctor(flags)));

  addSettings(doctor, 'server');
};
