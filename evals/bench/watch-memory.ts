import { readdirSync, readFileSync } from 'node:fs';

const SAMPLE_MS = 250;

export interface Peak {
  /** The sum of each process's own peak, as the kernel kept it. A shared page counts in every process that has it. */
  resident: number;
  /** The largest sum that was sampled, with each shared page divided among the processes that have it. */
  proportional: number;
}

/** The memory, in bytes, of a process and all its descendants. Only Linux tells it. */
export function watchMemory(root: number) {
  if (process.platform !== 'linux') return undefined;
  let proportional = 0;
  function sample(): void {
    proportional = Math.max(proportional, sumOver(root, 'smaps_rollup', 'Pss'));
  }
  const timer = setInterval(sample, SAMPLE_MS).unref();
  return {
    peak(): Peak {
      sample();
      return { resident: sumOver(root, 'status', 'VmHWM'), proportional };
    },
    stop: () => clearInterval(timer),
  };
}

function sumOver(pid: number, file: string, field: string): number {
  try {
    const kibibytes = new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))?.[1];
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .reduce((bytes, child) => bytes + sumOver(Number(child), file, field), 1024 * Number(kibibytes ?? 0));
  } catch {
    // It has just ended.
    return 0;
  }
}
