#!/usr/bin/env node
import { CommanderError } from 'commander';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { EXIT, exitCodeOfError } from './exit-code.ts';
import { createProgram } from './program.ts';
import { printMessage } from './terminal.ts';

function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.badInput;
  if (error instanceof FactmendError) {
    printMessage(`error: ${error.message}`);
    return exitCodeOfError(error.code);
  }
  const stack = process.env.FACTMEND_DEBUG && error instanceof Error && error.stack;
  printMessage(`error: unexpected failure: ${messageOf(error)}\n${stack || 'Set FACTMEND_DEBUG=1 to see where.'}`);
  return EXIT.crash;
}

// Node's own code for a crash is 1, which here means "a fault was found".
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));
// This stands if the event loop runs dry before the command has ended.
process.exitCode = EXIT.crash;
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.brokenPipe : reportFailure(error)),
);
// Losing the messages must not cost the result.
process.stderr.on('error', () => {});

try {
  const args = process.argv.slice(2);
  const program = await createProgram(args, (code) => {
    process.exitCode = code;
  });
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  process.exitCode = reportFailure(error);
}
