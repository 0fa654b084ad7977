import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Caller, currentCaller } from './caller.ts';

interface Waiting {
  job: unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** One caller's jobs that may run together. */
interface Group {
  size: number;
  urgency: number;
  atOnce: number;
  run(jobs: unknown[]): Promise<unknown[]>;
  waiting: Waiting[];
}

/** While others wait, the background gets one turn in this many, so that it is slow but never stands still. */
const BACKGROUND_EVERY = 10;

/** All models share the processor, so they share one line. A Map's order is the order of the turns. */
const line = new Map<Caller, Map<string, Group>>();
const underWay = new Set<Promise<void>>();
let queues = 0;
let turns = 0;
let running = false;

/**
 * Runs jobs in batches, `atOnce` at a time. Callers take turns, so a long request delays a short one by a few batches at
 * most. A turn goes to the caller's `group` of the highest `urgency`, the oldest among equals, and is filled up to `size`
 * with others' jobs of that group.
 */
export function createBatchQueue<Job, Result>(
  batching: (job: Job) => { group: string; size: number; urgency?: number },
  run: (jobs: Job[]) => Promise<Result[]>,
  atOnce = 1,
): (job: Job) => Promise<Result> {
  const queue = queues++;
  return (job) =>
    new Promise((resolve, reject) => {
      const { group: name, size, urgency = 0 } = batching(job);
      const [caller, key] = [currentCaller(), `${queue} ${name}`];
      const groups = line.get(caller) ?? new Map<string, Group>();
      const group: Group = groups.get(key) ?? { size, urgency, atOnce, run, waiting: [] };
      line.set(caller, groups.set(key, group));
      group.waiting.push({ job, resolve, reject });
      if (!running) void drain();
    });
}

async function drain(): Promise<void> {
  running = true;
  for (;;) {
    await nextTurn();
    dropAborted();
    const batch = takeTurn();
    if (!batch) break;
    const done: Promise<void> = settle(batch).then(() => void underWay.delete(done));
    underWay.add(done);
    while (underWay.size >= batch.atOnce) await Promise.race(underWay);
  }
  running = false;
}

async function settle({ run, waiting }: Group): Promise<void> {
  try {
    const results = await run(waiting.map(({ job }) => job));
    for (const [at, { resolve }] of waiting.entries()) resolve(results[at]);
  } catch (error) {
    for (const { reject } of waiting) reject(error);
  }
}

function dropAborted(): void {
  for (const [caller, groups] of line) {
    if (!caller.signal?.aborted) continue;
    line.delete(caller);
    for (const { waiting } of groups.values()) for (const { reject } of waiting) reject(caller.signal.reason);
  }
}

function takeTurn(): Group | undefined {
  const callers = [...line];
  const isBackground = ++turns % BACKGROUND_EVERY === 0;
  const next = callers.find(([{ background = false }]) => background === isBackground) ?? callers[0];
  if (!next) return undefined;
  const [key, first] = [...next[1]].reduce((best, other) => (other[1].urgency > best[1].urgency ? other : best));

  const waiting: Waiting[] = [];
  for (const [caller, groups] of [next, ...callers.filter((other) => other !== next)]) {
    const group = groups.get(key);
    waiting.push(...(group?.waiting.splice(0, first.size - waiting.length) ?? []));
    if (!group?.waiting.length) groups.delete(key);
    if (!groups.size) line.delete(caller);
  }
  moveToEnd(next[1], key);
  moveToEnd(line, next[0]);
  return { ...first, waiting };
}

function moveToEnd<Key, Value>(map: Map<Key, Value>, key: Key): void {
  const value = map.get(key);
  if (value && map.delete(key)) map.set(key, value);
}
