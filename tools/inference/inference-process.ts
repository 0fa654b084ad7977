import { type ChildProcess, fork } from 'node:child_process';
import { channel } from 'node:diagnostics_channel';
import { createRequire } from 'node:module';
import { FactmendError } from '../../domain/errors.ts';
import type { Call, Cancel, Reply } from './answer-calls.ts';
import { type Caller, currentCaller, forEveryone } from './caller.ts';
import type { Operations } from './process-main.ts';

/** Told `{ cause }` whenever an inference process dies. */
export const inferenceCrashes = channel('factmend:inference-crash');

const CHILD_ENVIRONMENT = {
  // The layers share one heap, which keeps its scratch memory from run to run, or page faults take a twentieth of the
  // time. Other C libraries ignore this.
  GLIBC_TUNABLES: ['arena_max=1', 'hugetlb=1', `mmap_threshold=${32 << 20}`, `trim_threshold=${128 << 20}`]
    .map((setting) => `glibc.malloc.${setting}`)
    .join(':'),
  // It opens no connection, and Node would take 40 ms to read these.
  NODE_EXTRA_CA_CERTS: undefined,
  // The native runtime would report to its maker. A lane cannot set this, as a thread's `process.env` is a copy.
  ORT_DISABLE_TELEMETRY: '1',
};

/** No batch takes nearly so long, even on WebAssembly. */
const HUNG_MINUTES = 5;

interface Pending {
  call: Call;
  caller: Caller;
  mayRetry: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * The runtime blocks its thread while it works, and stopping a worker thread in mid-run aborts the whole program. So
 * models run in a child process, which starts on first use and keeps no idle program alive. If it dies or hangs, a new
 * one is given each unanswered call once more.
 */
export class InferenceProcess {
  readonly #threads: number;
  readonly #pending = new Map<number, Pending>();
  readonly #busy = new Map<Caller, { id: number; calls: number; cancel(): void }>();
  #child: ChildProcess | undefined;
  #silence: NodeJS.Timeout | undefined;
  #calls = 0;

  constructor(threads: number) {
    this.#threads = threads;
  }

  call<Name extends keyof Operations>(operation: Name, input: Parameters<Operations[Name]>[0]) {
    return new Promise((resolve, reject) => {
      // Every request waits for the same model.
      const caller = operation === 'load' || operation === 'build' ? forEveryone(currentCaller) : currentCaller();
      caller.signal?.throwIfAborted();
      const id = this.#calls++;
      const call = { id, caller: this.#enter(caller, id), background: caller.background ?? false, operation, input };
      // A build that died has left half its files, and most likely lacked memory.
      this.#pending.set(id, { call, caller, mayRetry: operation !== 'build', resolve, reject });
      this.#send(call);
    }) as ReturnType<Operations[Name]>;
  }

  start(): void {
    this.#child ??= this.#start();
    this.#holdEventLoop();
  }

  close(): void {
    this.#kill();
    for (const id of this.#pending.keys()) this.#end(id)?.reject(stopped('it was closed'));
  }

  /** Counts a call of the caller's, and gives the number that the child knows the caller by. */
  #enter(caller: Caller, id: number): number {
    const cancel = () => {
      this.#child?.send({ cancel: id } satisfies Cancel, () => {});
      for (const [call, pending] of this.#pending) {
        if (pending.caller === caller) this.#end(call)?.reject(caller.signal?.reason);
      }
    };
    const busy = this.#busy.get(caller) ?? { id, calls: 0, cancel };
    if (!busy.calls++) {
      this.#busy.set(caller, busy);
      caller.signal?.addEventListener('abort', cancel);
      caller.onBusy?.(true);
    }
    return busy.id;
  }

  #end(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    const busy = pending && this.#busy.get(pending.caller);
    this.#pending.delete(id);
    this.#holdEventLoop();
    if (busy && !--busy.calls) {
      this.#busy.delete(pending.caller);
      pending.caller.signal?.removeEventListener('abort', busy.cancel);
      pending.caller.onBusy?.(false);
    }
    return pending;
  }

  #send(call: Call): void {
    this.#child ??= forEveryone(() => this.#start());
    this.#holdEventLoop();
    // A failed send means that the process is gone, which its exit reports.
    this.#child.send(call, () => {});
    this.#watch(this.#child);
  }

  /** The wait goes on when callers leave, since a child that works answers a cancelled call too. */
  #watch(child: ChildProcess): void {
    this.#silence ??= setTimeout(() => {
      this.#silence = undefined;
      const isBuilding = [...this.#pending.values()].some(({ call }) => call.operation === 'build');
      if (!isBuilding) this.#replace(child, `it gave no answer for ${HUNG_MINUTES} minutes`);
    }, HUNG_MINUTES * 60_000).unref();
  }

  #unwatch(): void {
    clearTimeout(this.#silence);
    this.#silence = undefined;
  }

  #kill(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
    this.#unwatch();
  }

  #start(): ChildProcess {
    const child = fork(createRequire(import.meta.url).resolve('#inference-process'), [String(this.#threads)], {
      env: { ...process.env, ...CHILD_ENVIRONMENT },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('message', ({ id, result, error }: Reply) => {
      const pending = this.#end(id);
      this.#unwatch();
      if (this.#child && this.#pending.size) this.#watch(this.#child);
      if (!error) pending?.resolve(result);
      else pending?.reject(error.code ? new FactmendError(error.code, error.message) : new Error(error.message));
    });
    child.on('error', (error) => this.#replace(child, error.message));
    child.on('exit', (code, signal) => this.#replace(child, `${signal ?? `exit code ${code}`}; is memory short?`));
    return child;
  }

  #replace(child: ChildProcess, cause: string): void {
    if (child !== this.#child) return;
    this.#kill();
    inferenceCrashes.publish({ cause });
    for (const [id, pending] of this.#pending) {
      if (pending.mayRetry) this.#send(pending.call);
      else this.#end(id)?.reject(stopped(cause));
      pending.mayRetry = false;
    }
  }

  #holdEventLoop(): void {
    const method = this.#pending.size ? 'ref' : 'unref';
    this.#child?.[method]();
    this.#child?.channel?.[method]();
  }
}

const stopped = (cause: string) => new Error(`the inference process stopped (${cause})`);
