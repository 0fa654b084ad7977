import { sumOf } from '../../tools/lists/sums.ts';
import { childrenOf, statusOf } from '../run/process-tree.ts';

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
  // Finding them reads all of /proc, which is too slow to do for each sample.
  let tree = treeOf(root);
  const bytesOf = (field: string, file?: string) => 1024 * sumOf(tree, (pid) => statusOf(pid, field, file));
  function sample(): void {
    proportional = Math.max(proportional, bytesOf('Pss', 'smaps_rollup'));
  }
  const timer = setInterval(sample, SAMPLE_MS).unref();
  return {
    peak(): Peak {
      tree = treeOf(root);
      sample();
      return { resident: bytesOf('VmHWM'), proportional };
    },
    stop: () => clearInterval(timer),
  };
}

const treeOf = (pid: number): number[] => [pid, ...childrenOf(pid).flatMap(treeOf)];
