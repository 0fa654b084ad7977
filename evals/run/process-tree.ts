import { readdirSync, readFileSync } from 'node:fs';

/** A number from one of Linux's files on a process; 0 when the process has ended. */
export function statusOf(pid: number, field: string, file = 'status'): number {
  try {
    return Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))?.[1] ?? 0);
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
