import type { Command } from 'commander';
import type { AnySettingName } from '../../parse-setting.ts';

/** Adds some commands. Each imports its code when it runs, so that --help loads neither zod nor the library. */
export type CommandGroup = (
  program: Command,
  hooks: {
    setExitCode(code: number): void;
    /** Gives a command flags for these settings, for all of the library's, or for those and the server's. */
    addSettings(command: Command, names?: AnySettingName[] | 'server'): void;
  },
) => void;

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
export const listed = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value.split(',').map((item) => item.trim()),
];
