import { resolve } from 'node:path';
import { badInput } from '../../../domain/errors.ts';
import type { Tables } from '../../storage/tables.ts';
import { readCollections } from './collections.ts';
import { createWriter, type FileRow } from './writer.ts';

/** Returns how many documents went. Nothing goes unless all that is named is there. */
export async function removePaths(tables: Tables, name: string | undefined, paths: string[]): Promise<number> {
  const writer = await createWriter(tables);
  const collections = (await readCollections(tables)).filter((collection) => !name || collection.name === name);
  const [only] = collections;
  if (name && !only) throw badInput(`There is no collection "${name}". \`factmend corpus list\` shows what there is.`);

  const files = new Map<number, FileRow>();
  const whole = paths.length
    ? []
    : await tables.all<FileRow>('SELECT * FROM files WHERE collection = ?', only?.id ?? 0);
  for (const file of whole) files.set(file.id, file);
  for (const path of paths) {
    const found: (FileRow | FileRow[])[] = [];
    for (const { id } of collections)
      found.push((await writer.findFile(id, path)) ?? (await writer.filesAt(id, resolve(path))));
    if (!found.flat().length) throw badInput(describeMissing(path, name, collections));
    for (const file of found.flat()) files.set(file.id, file);
  }

  let removed = 0;
  for (const file of files.values()) removed += await writer.removeFile(file);
  if (!paths.length) await tables.run('DELETE FROM collections WHERE id = ?', only?.id ?? 0);
  await writer.finish();
  return removed;
}

/** From one collection, or from every one. False when none has content of that name. */
export async function removeContent(tables: Tables, name: string, collection: string | undefined): Promise<boolean> {
  const writer = await createWriter(tables);
  const collections = (await readCollections(tables)).filter((one) => !collection || one.name === collection);
  let wasThere = false;
  for (const { id } of collections) {
    const file = await writer.findFile(id, name);
    if (!file) continue;
    await writer.removeFile(file);
    wasThere = true;
  }
  await writer.finish();
  return wasThere;
}

function describeMissing(path: string, name: string | undefined, collections: { name: string }[]): string {
  const fix = collections.some((collection) => collection.name === path)
    ? `To remove the collection of that name, use --collection.`
    : 'Give the path that it was added from.';
  return `${path} is not in ${name ? `the collection "${name}"` : 'the corpus'}. ${fix}`;
}
