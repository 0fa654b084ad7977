import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { renderTable } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { withFolder } from '../run/scratch.ts';
import { CASES, type Case } from './cases.ts';
import { openStandIn } from './stand-in.ts';

const FACTOR = 10;

/** The processor time of a job, and the most that its heap held after any collection. */
async function measure(job: () => Promise<unknown>) {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  const before = getHeapStatistics().used_heap_size;
  const profiler = new GCProfiler();
  profiler.start();
  const started = process.cpuUsage();
  await job();
  const { user, system } = process.cpuUsage(started);
  const held = profiler.stop().statistics.map(({ afterGC }) => afterGC.heapStatistics.usedHeapSize - before);
  return { seconds: (user + system) / 1e6, megabytes: Math.max(1, ...held.map((bytes) => bytes / 1e6)) };
}

/** At the usual size times `scale`, and at ten times that. */
async function measureGrowth({ usual, readsStates, prepare }: Case, scale: number, folder: string) {
  const { factmend, counts } = await openStandIn(folder, Boolean(readsStates));
  async function run(count: number) {
    counts.read = 0;
    return { count, ...(await measure(prepare(count, factmend, folder))), read: counts.read };
  }
  try {
    // Loading and compiling the code would flatter the ratio.
    await run(usual);
    return { small: await run(usual * scale), large: await run(usual * scale * FACTOR) };
  } finally {
    await factmend.close();
  }
}

/** Times our own code on each shape of input. `--limit` multiplies every size. */
export function planGrowth({ limit = 1 }: EvalFlags): Job {
  return async () => {
    const saved: Record<string, object> = {};
    const rows = [['growth', 'items', 'CPU s', 'ratio', 'heap MB', 'ratio', "models' input, ratio"]];
    for (const [name, one] of Object.entries(CASES)) {
      showStatus(name);
      const { small, large } = await withFolder((folder) => measureGrowth(one, limit, folder));
      saved[name] = { small, large };
      const pair = (key: keyof typeof small, digits: number) =>
        `${small[key].toFixed(digits)} to ${large[key].toFixed(digits)}`;
      const ratio = (key: keyof typeof small) => (small[key] ? (large[key] / small[key]).toFixed(1) : '-');
      rows.push([
        name,
        pair('count', 0),
        pair('seconds', 2),
        ratio('seconds'),
        pair('megabytes', 0),
        ratio('megabytes'),
        ratio('read'),
      ]);
    }
    showStatus('');
    return { text: renderTable(rows), saved };
  };
}
