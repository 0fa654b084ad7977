import { readdirSync, readFileSync } from 'node:fs';

/** A number from Linux's status file of a process; 0 when the process has ended. */
function statusOf(pid: number, field: string): number {
  try {
    return Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

export function childrenOf(parent: number): number[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && statusOf(pid, 'PPid') === parent);
}

/** Resident, with the pages of mapped weights that have been read. */
export const megabytesOf = (pid: number) => (statusOf(pid, 'VmRSS') * 1024) / 1e6;
