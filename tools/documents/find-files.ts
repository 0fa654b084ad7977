import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { describeFailure, isKnownFormat } from './read-file.ts';

export type Found = { path: string } & (
  | { kind: 'file'; stats: Stats }
  | { kind: 'skipped' | 'failed'; reason: string; hidden?: true }
);

/** Dot files, the lock files that Word keeps beside an open document, and folders that tools fill. */
const HIDDEN = /^(?:\.|~\$|node_modules$|__MACOSX$)/;
const SEEN = 'Already read under another name.';

/** A file, or everything under a folder in order of name. Links are followed, but nothing is visited twice. */
export async function* findFiles(path: string, isKnown = isKnownFormat): AsyncGenerator<Found> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) yield* walk(path, new Set(), isKnown);
    else
      yield stats.isFile() ? { kind: 'file', path, stats } : { kind: 'failed', path, reason: 'Not a file or folder.' };
  } catch (error) {
    yield { kind: 'failed', path, reason: describeFailure(error) };
  }
}

async function* walk(folder: string, seen: Set<string>, isKnown: typeof isKnownFormat): AsyncGenerator<Found> {
  const real = await realpath(folder);
  const [root = ''] = seen;
  if (seen.has(real)) return yield { kind: 'skipped', path: folder, reason: SEEN };
  if (root.startsWith(join(real, sep)))
    return yield { kind: 'skipped', path: folder, reason: 'A link to a folder above.' };
  seen.add(real);
  const entries = await readdir(folder, { withFileTypes: true });
  // Links come last, so that a file goes by its own name.
  entries.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1));
  for (const { name } of entries) {
    const path = join(folder, name);
    try {
      if (HIDDEN.test(name)) yield { kind: 'skipped', path, reason: 'Hidden.', hidden: true };
      else yield* visit(path, seen, isKnown);
    } catch (error) {
      yield { kind: 'failed', path, reason: describeFailure(error) };
    }
  }
}

async function* visit(path: string, seen: Set<string>, isKnown: typeof isKnownFormat): AsyncGenerator<Found> {
  const skipped = (reason: string): Found => ({ kind: 'skipped', path, reason });
  const stats = await stat(path).catch((error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ELOOP') throw error;
  });
  if (!stats) return yield skipped('A link that leads nowhere.');
  if (stats.isDirectory()) return yield* walk(path, seen, isKnown);
  if (!stats.isFile() || !isKnown(path)) return yield skipped('Not a known format.');
  const real = await realpath(path);
  if (seen.has(real)) return yield skipped(SEEN);
  seen.add(real);
  yield { kind: 'file', path, stats };
}
