import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from '../paths.ts';

export type Kept = ReturnType<typeof keepRunning>;

/** Runs the built CLI, and starts it again whenever SIGKILL ends it, as a service manager would. */
export function keepRunning(args: string[], env: NodeJS.ProcessEnv) {
  const state = { log: '', deaths: 0, isStopping: false };
  let child: ChildProcess;
  let ready: Promise<unknown>;
  let ended: Promise<number | null>;

  function start(): void {
    const started = spawn(process.execPath, [CLI, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const output of [started.stdout, started.stderr]) output.on('data', (chunk) => (state.log += chunk));
    child = started;
    ended = once(started, 'close').then(([code, signal]) => {
      if (signal === 'SIGKILL' && !state.isStopping) {
        state.deaths++;
        start();
      }
      return code;
    });
    const failed = ended.then((code) => code === null || Promise.reject(new Error(`${args[0]} ended: ${state.log}`)));
    ready = Promise.race([once(started.stdout, 'data'), failed]);
    ready.catch(() => {});
  }
  start();

  return {
    state,
    ready: () => ready,
    kill() {
      child.kill('SIGKILL');
      return ended;
    },
    /** Gives the exit code. */
    stop(signal: NodeJS.Signals) {
      state.isStopping = true;
      child.kill(signal);
      return ended;
    },
  };
}
