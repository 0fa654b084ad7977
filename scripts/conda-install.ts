import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** A server cannot be had on this machine. */
export class UnavailableError extends Error {}

/** Installs conda-forge's packages in `prefix`, unless they are there, and gives the folder of their programs. */
export async function condaInstall(prefix: string, packages: string[]): Promise<string> {
  const done = join(prefix, packages.join(' ').replace(/\W+/g, '-'));
  if (!existsSync(done)) {
    const create = [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '--channel',
      'conda-forge',
    ];
    await promisify(execFile)('micromamba', [...create, ...packages]).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new UnavailableError(`Installing ${packages[0]} needs micromamba.`) : error;
    });
    await writeFile(done, '');
  }
  return join(prefix, 'bin');
}
