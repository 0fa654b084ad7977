import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isKnownFormat } from './read-file.ts';

export type Found = { path: string } & (
  | { kind: 'file'; stats: Stats }
  | { kind: 'skipped'; reason: string }
  | { kind: 'failed'; error: unknown }
);

/** Dot files, and the lock files that Word keeps beside an open document. */
const HIDDEN = /^(?:\.|~\$|node_modules$|__MACOSX$)/;

/** Everything under a folder, in order of name. Links are followed, but nothing is visited twice. */
export async function* findFiles(folder: string, seen = new Set<string>()): AsyncGenerator<Found> {
  const real = await realpath(folder);
  if (seen.has(real)) return yield { kind: 'skipped', path: folder, reason: 'Already read under another name.' };
  seen.add(real);
  const entries = await readdir(folder, { withFileTypes: true });
  // Links come last, so that a file goes by its own name.
  entries.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1));
  for (const { name } of entries) {
    const path = join(folder, name);
    try {
      yield* HIDDEN.test(name) ? [{ kind: 'skipped', path, reason: 'Hidden.' } as const] : visit(path, seen);
    } catch (error) {
      yield { kind: 'failed', path, error };
    }
  }
}

async function* visit(path: string, seen: Set<string>): AsyncGenerator<Found> {
  const skipped = (reason: string): Found => ({ kind: 'skipped', path, reason });
  const stats = await stat(path).catch((error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ELOOP') throw error;
  });
  if (!stats) return yield skipped('A link that leads nowhere.');
  if (stats.isDirectory()) return yield* findFiles(path, seen);
  if (!stats.isFile() || !isKnownFormat(path)) return yield skipped('Not a known format.');
  const real = await realpath(path);
  if (seen.has(real)) return yield skipped('Already read under another name.');
  seen.add(real);
  yield { kind: 'file', path, stats };
}
