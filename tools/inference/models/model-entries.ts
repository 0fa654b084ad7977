import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { MANIFEST_FILE, modelsFolder } from './layout.ts';
import { withLock } from './with-lock.ts';

export interface CachedModel {
  name: string;
  folder: string;
  bytes: number;
  /** False when its download was interrupted. */
  ready: boolean;
}

/** The hub forbids "--" in names, which leaves it free to stand for the slash in a folder's name. */
export function isHubName(model: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(model) && !model.includes('--');
}

/** Where the cache keeps a hub model, or the graph built from a user's folder. */
export function entryFolder(cache: string, model: string): string {
  if (isHubName(model)) return join(modelsFolder(cache), model.replace('/', '--'));
  const path = resolve(model);
  const hash = createHash('sha256').update(path).digest('hex').slice(0, 8);
  return join(modelsFolder(cache), `folder--${basename(path).replace(/\W+/g, '_')}-${hash}`);
}

export const isDownloaded = (entry: string) => existsSync(join(entry, MANIFEST_FILE));

export async function listModels(cache: string): Promise<CachedModel[]> {
  const root = modelsFolder(cache);
  const entries = existsSync(root) ? (await readdir(root)).filter((name) => !name.endsWith('.lock')) : [];
  return Promise.all(
    entries.sort().map(async (entry) => {
      const folder = join(root, entry);
      return { name: entry.replace('--', '/'), folder, bytes: await sizeOf(folder), ready: isDownloaded(folder) };
    }),
  );
}

/** Deletes what the cache holds of a model, never a user's own folder. False when it holds nothing. */
export async function removeModel(cache: string, model: string): Promise<boolean> {
  const folder = entryFolder(cache, model);
  if (!existsSync(folder)) return false;
  await withLock(folder, {}, () => rm(folder, { recursive: true, force: true }));
  return true;
}

async function sizeOf(folder: string): Promise<number> {
  const files = await readdir(folder, { recursive: true });
  // A file may be renamed by a download while we count.
  const stats = await Promise.all(files.map((file) => stat(join(folder, file)).catch(() => undefined)));
  return stats.reduce((bytes, entry) => bytes + (entry?.isFile() ? entry.size : 0), 0);
}
