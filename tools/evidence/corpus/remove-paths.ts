import { resolve } from 'node:path';
import { FactmendError } from '../../../domain/errors.ts';
import type { Database } from '../../storage/database.ts';
import { readCollections } from './collections.ts';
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
    const found = collections.flatMap(({ id }) => writer.findFile(id, path) ?? writer.filesAt(id, resolve(path)));
    if (!found.length) throw notThere(describeMissing(path, name, collections));
    for (const file of found) files.set(file.id, file);
  }

  let removed = 0;
  for (const file of files.values()) removed += await writer.removeFile(file);
  if (!paths.length) database.run('DELETE FROM collections WHERE id = ?', only?.id ?? 0);
  writer.finish();
  return removed;
}

/** From one collection, or from every one. False when none has content of that name. */
export async function removeContent(
  database: Database,
  name: string,
  collection: string | undefined,
): Promise<boolean> {
  const writer = createWriter(database);
  const collections = readCollections(database).filter((one) => !collection || one.name === collection);
  const files = collections.flatMap(({ id }) => writer.findFile(id, name) ?? []);
  for (const file of files) await writer.removeFile(file);
  writer.finish();
  return files.length > 0;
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
