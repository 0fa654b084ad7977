import type { Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { type AddOptions, type AddProgress, type AddResult, DEFAULT_COLLECTION } from '../../../domain/corpus.ts';
import type { Entry, FileDocument, Redirect } from '../../documents/entry.ts';
import { type Found, findFiles } from '../../documents/find-files.ts';
import { readFile } from '../../documents/read-file.ts';
import { detectLanguage } from '../../text/detect-language.ts';
import { saveCollection } from './collections.ts';
import type { Database } from './database.ts';
import { splitDocument } from './split-document.ts';
import { createWriter, type FileRow } from './writer.ts';

export interface AddCall extends AddOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: AddProgress) => void) | undefined;
}

export async function addPaths(database: Database, paths: string[], call: AddCall): Promise<AddResult> {
  const writer = createWriter(database, call.signal);
  const collection = saveCollection(database, call);
  const result: AddResult = {
    collection: call.collection ?? DEFAULT_COLLECTION,
    documents: { added: 0, unchanged: 0, removed: 0 },
    passages: 0,
    skipped: [],
    failed: [],
  };
  const { documents } = result;

  async function addEntry(file: FileRow, entry: FileDocument | Redirect): Promise<void> {
    const kept = writer.keep(file, entry);
    if (kept) return void (kept.passages && !kept.repeated && documents.unchanged++);
    if (entry.kind === 'redirect') return writer.insert(file, entry, detectLanguage(entry.title), []);
    const { language, passages } = await splitDocument(entry);
    writer.insert(file, entry, language, passages);
    if (passages.length) documents.added++;
    result.passages += passages.length;
  }

  async function addFile(path: string, name: string, stats: Stats): Promise<void> {
    const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const known = writer.findFile(collection, path);
    if (known?.stamp === stamp) {
      const sql = 'SELECT count(*) AS n FROM documents WHERE file = ? AND passages > 0';
      documents.unchanged += database.get<{ n: number }>(sql, known.id)?.n ?? 0;
      return;
    }
    const file = writer.startReading(collection, path, name);
    let faults = 0;
    for await (const entry of readFile(path) as AsyncIterable<Entry>) {
      await writer.pause();
      if (entry.kind === 'document' || entry.kind === 'redirect') await addEntry(file, entry);
      else {
        const { kind, ...gap } = entry;
        faults++;
        result[kind].push({ path, ...gap });
      }
      call.onProgress?.({ stage: 'read', path, documents: documents.added, passages: result.passages });
    }
    documents.removed += await writer.finishReading(file, faults ? null : stamp);
  }

  for (const given of paths) {
    const root = await realpath(given);
    const stats = await stat(root);
    const found: AsyncIterable<Found> | Found[] = stats.isDirectory()
      ? findFiles(root)
      : [{ kind: 'file', path: root, stats }];
    for await (const item of found) {
      if (item.kind === 'file') await addFile(item.path, relative(dirname(root), item.path), item.stats);
    }
  }
  writer.finish();
  return result;
}
