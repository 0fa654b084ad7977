import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { FactmendError } from '../../domain/errors.ts';
import type { Operations, Reply } from './process-main.ts';

/**
 * The runtime blocks its thread while it works, and stopping a worker thread in mid-run aborts the whole program. So
 * models run in a child process, which starts on first use, is replaced if it dies, and keeps no idle program alive.
 */
export class InferenceProcess {
  readonly #threads: number;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #child: ChildProcess | undefined;
  #calls = 0;

  constructor(threads: number) {
    this.#threads = threads;
  }

  call<Name extends keyof Operations>(operation: Name, input: Parameters<Operations[Name]>[0]) {
    return new Promise((resolve, reject) => {
      this.#child ??= this.#start();
      const id = this.#calls++;
      this.#pending.set(id, { resolve, reject });
      this.#holdEventLoop();
      // A failed send means that the process is gone, which its exit reports.
      this.#child.send({ id, operation, input }, () => {});
    }) as ReturnType<Operations[Name]>;
  }

  close(): void {
    if (this.#child) this.#drop(this.#child, 'it was closed');
  }

  #start(): ChildProcess {
    const child = fork(createRequire(import.meta.url).resolve('#inference-process'), [String(this.#threads)], {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('message', ({ id, result, error }: Reply) => {
      const call = this.#pending.get(id);
      this.#pending.delete(id);
      this.#holdEventLoop();
      if (!error) call?.resolve(result);
      else call?.reject(error.code ? new FactmendError(error.code, error.message) : new Error(error.message));
    });
    child.on('error', (error) => this.#drop(child, error.message));
    child.on('exit', (code, signal) => this.#drop(child, `${signal ?? `exit code ${code}`}; is memory short?`));
    return child;
  }

  #drop(child: ChildProcess, cause: string): void {
    if (child !== this.#child) return;
    this.#child = undefined;
    child.kill('SIGKILL');
    for (const { reject } of this.#pending.values()) reject(new Error(`the inference process stopped (${cause})`));
    this.#pending.clear();
  }

  #holdEventLoop(): void {
    const method = this.#pending.size ? 'ref' : 'unref';
    this.#child?.[method]();
    this.#child?.channel?.[method]();
  }
}
