import { createHash } from 'node:crypto';
import { dirname, relative, resolve, sep } from 'node:path';
import type { Content } from '../../../domain/content.ts';
import { type AddOptions, type AddProgress, type AddResult, DEFAULT_COLLECTION } from '../../../domain/corpus.ts';
import { findFiles } from '../../documents/find-files.ts';
import type { Tables } from '../../storage/tables.ts';
import { addFile, type FileToAdd } from './add-file.ts';
import { saveCollection } from './collections.ts';
import { createWriter } from './writer.ts';

export interface AddCall extends AddOptions {
  /** What was saved before an abort stays. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: AddProgress) => void) | undefined;
}

async function startAdding(tables: Tables, call: AddCall) {
  const writer = await createWriter(tables, call.signal);
  const collection = await saveCollection(tables, call);
  const result: AddResult = {
    collection: call.collection ?? DEFAULT_COLLECTION,
    documents: { added: 0, unchanged: 0, removed: 0 },
    passages: 0,
    skipped: [],
    failed: [],
  };
  const add = (file: Omit<FileToAdd, 'collection'>) =>
    addFile(writer, { ...file, collection }, result, () =>
      call.onProgress?.({
        stage: 'read',
        path: file.path,
        documents: result.documents.added,
        passages: result.passages,
      }),
    );
  return { writer, collection, result, add };
}

export async function addContent(tables: Tables, { name, bytes, format }: Content, call: AddCall): Promise<AddResult> {
  const { writer, result, add } = await startAdding(tables, call);
  await add({
    path: name,
    name,
    stamp: createHash('sha256')
      .update(bytes)
      .update(format ?? '')
      .digest('hex'),
    bytes,
    format,
  });
  await writer.finish();
  return result;
}

export async function addPaths(tables: Tables, paths: string[], call: AddCall): Promise<AddResult> {
  const { writer, collection, result, add } = await startAdding(tables, call);
  for (const root of new Set(paths.map((path) => resolve(path)))) {
    const met = new Set<string>();
    for await (const found of findFiles(root)) {
      const { path } = found;
      if (found.kind !== 'file') {
        result[found.kind].push({ path, reason: found.reason });
        // What is there, but was not looked at, has not left.
        if (found.kind === 'failed' || found.hidden)
          for (const file of await writer.filesAt(collection, path)) met.add(file.path);
        continue;
      }
      met.add(path);
      await writer.pause();
      const name = relative(dirname(root), path).replaceAll(sep, '/');
      const { size, mtimeMs, ctimeMs } = found.stats;
      await add({ path, name, stamp: `${size} ${mtimeMs} ${ctimeMs}` });
    }
    for (const file of await writer.filesAt(collection, root)) {
      if (!met.has(file.path)) result.documents.removed += await writer.removeFile(file);
    }
  }
  await writer.finish();
  return result;
}
