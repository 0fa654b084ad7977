import { AsyncLocalStorage } from 'node:async_hooks';

/** The request that a model is run for. Callers take turns, and what one has left waiting is dropped when it aborts. */
export interface Caller {
  signal?: AbortSignal | undefined;
  background?: boolean | undefined;
  /** Told when its first call begins to wait for a model, and when its last has ended. */
  onBusy?: ((isBusy: boolean) => void) | undefined;
}

const EVERYONE: Caller = {};

/** It travels with the asynchronous context, so that no layer between a task and a model need hand it on. */
const callers = new AsyncLocalStorage<Caller>();

export const currentCaller = () => callers.getStore() ?? EVERYONE;

export const asCaller = <Result>(caller: Caller, work: () => Result) => callers.run(caller, work);

/** For work whose result is kept for other requests, which must not fail because the first one left. */
export const forEveryone = <Result>(work: () => Result) => asCaller(EVERYONE, work);
