import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { FactmendError } from '../../../domain/errors.ts';
import { readCollections } from './collections.ts';
import type { Database } from './database.ts';
import { createWriter, type FileRow } from './writer.ts';

/** Returns how many documents went. Nothing goes unless all that is named is there. */
export async function removePaths(database: Database, name: string | undefined, paths: string[]): Promise<number> {
  const writer = createWriter(database);
  const collections = readCollections(database).filter((collection) => !name || collection.name === name);
  const [only] = collections;
  if (name && !only) throw notThere(`There is no collection "${name}". \`factmend corpus list\` shows what there is.`);

  const files = new Map<number, FileRow>();
  const whole = paths.length ? [] : database.all<FileRow>('SELECT * FROM files WHERE collection = ?', only?.id ?? 0);
  for (const file of whole) files.set(file.id, file);
  for (const path of paths) {
    // A link inside an added folder is known by its own name, and a file that was added alone by its real one.
    const spellings = [await locate(resolve(path)), join(await locate(dirname(resolve(path))), basename(path))];
    const found = collections.flatMap(({ id }) => spellings.flatMap((spelling) => writer.filesAt(id, spelling)));
    if (!found.length) throw notThere(describeMissing(path, name, collections));
    for (const file of found) files.set(file.id, file);
  }

  let removed = 0;
  for (const file of files.values()) removed += await writer.removeFile(file);
  if (!paths.length) database.run('DELETE FROM collections WHERE id = ?', only?.id ?? 0);
  writer.finish();
  return removed;
}

/** The real path of something that may no longer exist. */
async function locate(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await locate(dirname(path)), basename(path)),
  );
}

function describeMissing(path: string, name: string | undefined, collections: { name: string }[]): string {
  const fix = collections.some((collection) => collection.name === path)
    ? `To remove the collection of that name, use --collection.`
    : 'Give the path that it was added from.';
  return `${path} is not in ${name ? `the collection "${name}"` : 'the corpus'}. ${fix}`;
}

function notThere(message: string): FactmendError {
  return new FactmendError('invalid-input', message);
}
