import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Item } from '../../domain/jobs.ts';
import type { Settings } from '../../domain/settings.ts';
import { type Attempt, failItem } from './run-item.ts';

export interface Assignment {
  settings: Settings;
  item: Item;
}

/**
 * Runs an item in a process of its own. When a worker dies, nothing says which of its items killed it, or whether
 * any did. When this process dies and the worker lives, the item is to blame.
 */
export function runApart(assignment: Assignment, signal: AbortSignal): Promise<Attempt> {
  return new Promise((resolve) => {
    const child = fork(createRequire(import.meta.url).resolve('#job-process'), {
      execArgv: [],
      // What a dying process prints could hold the request.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // A Ctrl-C is for the worker, which lets the item finish.
      detached: true,
      windowsHide: true,
      signal,
      killSignal: 'SIGKILL',
    } as Parameters<typeof fork>[2]);
    const fail = (cause: unknown) =>
      resolve(failItem(assignment.item, 'crashed', `It crashes the process that works on it (${cause}). Split it up.`));
    child.on('message', (attempt: Attempt) => {
      resolve(attempt);
      child.kill('SIGKILL');
    });
    child.on('error', (error: NodeJS.ErrnoException) => fail(error.code));
    child.on('close', (code, killedBy) => fail(killedBy ?? `exit code ${code}`));
    child.send(assignment, () => {});
  });
}
