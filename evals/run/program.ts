import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { FactmendError } from '../../domain/errors.ts';
import { EXIT, exitCodeOfError } from '../../src/cli/exit-code.ts';
import { printMessage } from '../../src/cli/terminal.ts';
import { ROOT } from '../paths.ts';

export const dataOption = new Option(
  '--data <folder>',
  'holds a folder per set; the cases are in ../cases from it',
).default(join(ROOT, '../shared/data'));

export function parseCount(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(value);
}

/** Fails as the CLI does: with a message and its exit code. */
export async function runProgram(program: Command): Promise<void> {
  program.exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.badInput));
  await program.parseAsync().catch((error) => {
    if (!(error instanceof FactmendError)) throw error;
    printMessage(`error: ${error.message}`);
    process.exitCode = exitCodeOfError(error.code);
  });
}
