import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { badInput } from '../../domain/errors.ts';
import { print } from './terminal.ts';
import { cannot } from './user-error.ts';

/** What `check` takes from a folder. */
export const DOCUMENT = /\.(md|markdown|txt)$/i;

/**
 * Empties the file at once, so that a bad path shows before the work, and a run that dies leaves no earlier run's
 * report to pass for its own. `inUse` are the command's other files.
 */
export async function openReportFile(flag: string, path: string | undefined, inUse: string[]) {
  if (path === undefined) return undefined;
  if (path === '-') return print;
  const identify = (name: string) => realpath(name).catch(() => resolve(name));
  const [own, ...others] = await Promise.all([path, ...inUse].map(identify));
  // In `--out docs/*.md`, the flag takes the first document.
  if (DOCUMENT.test(path) || others.some((other) => other === own)) {
    throw badInput(`${flag} would overwrite ${path}. Give the report a name of its own, like report.json.`);
  }
  const write = (content: string) => writeFile(path, content).catch(cannot(`write ${path}`));
  await mkdir(dirname(path), { recursive: true }).catch(cannot(`write ${path}`));
  await write('');
  return write;
}
