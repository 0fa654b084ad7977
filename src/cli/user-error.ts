import { getSystemErrorMap } from 'node:util';
import { badInput } from '../../domain/errors.ts';

const FIXES: Record<string, string> = {
  ENOENT: 'Check the path.',
  ENOTDIR: 'Check the path.',
  ENAMETOOLONG: 'Give the name of a file, or pipe the text in.',
  EISDIR: 'Name a file, not a folder.',
  EACCES: 'Check the permissions.',
  EPERM: 'Check the permissions.',
  ENOSPC: 'Free some space, then run the command again.',
  EADDRINUSE: 'Stop the other program, or choose another --port.',
  EADDRNOTAVAIL: 'Give --host an address of this machine.',
};

/** A `catch` handler that words a refusal by the system as "Cannot ACTION: cause. Fix." */
export function cannot(action: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const [code, cause] = getSystemErrorMap().get(error.errno ?? 0) ?? [];
    throw code ? badInput(`Cannot ${action}: ${cause}. ${FIXES[code] ?? ''}`.trim()) : error;
  };
}
