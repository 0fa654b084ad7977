import { readableName } from '../../../domain/content.ts';
import type { AddResult } from '../../../domain/corpus.ts';
import { messageOf } from '../../../domain/errors.ts';
import type { FileDocument, Gap } from '../../documents/entry.ts';
import { readFile } from '../../documents/read-file.ts';
import { detectLanguage } from '../../text/detect-language.ts';
import { splitDocument } from './split-document.ts';
import type { Writer } from './writer.ts';

export interface FileToAdd {
  collection: number;
  path: string;
  name: string;
  /** Differs when the file does. */
  stamp: string;
  /** In place of a file at `path`. */
  bytes?: Uint8Array;
  format?: string | undefined;
}

/** Of each kind, for one file. The rest are counted. */
const MAX_GAPS = 10;

/** Brings one file up to date, and tells `result` of it. `onEntry` is called as it goes. */
export async function addFile(writer: Writer, given: FileToAdd, result: AddResult, onEntry: () => void): Promise<void> {
  const { collection, path, name, stamp, bytes, format } = given;
  const { documents } = result;
  const known = await writer.findFile(collection, path);
  if (known?.stamp === stamp) {
    documents.unchanged += await writer.countDocuments(known);
    return;
  }

  const file = await writer.startReading(collection, path, name);
  const gaps = { skipped: 0, failed: 0, broken: 0 };
  let read = 0;

  function report({ kind, ...gap }: Gap): void {
    if (++gaps[kind] <= MAX_GAPS) result[kind === 'broken' ? 'failed' : kind].push({ path, ...gap });
  }

  async function addDocument(document: FileDocument): Promise<void> {
    const kept = await writer.keep(file, document);
    if (kept?.passages) read++;
    if (kept?.passages && !kept.repeated) documents.unchanged++;
    if (kept) return;
    const split = await splitDocument(document).catch((error) => {
      report({ kind: 'failed', reason: `Cannot read "${document.title ?? name}": ${messageOf(error)}` });
    });
    if (!split) return;
    writer.insert(file, document, split.language, split.passages);
    if (!split.passages.length) return;
    read++;
    documents.added++;
    result.passages += split.passages.length;
  }

  for await (const entry of readFile(readableName({ name: path, format }), bytes)) {
    await writer.pause();
    if (entry.kind === 'document') await addDocument(entry);
    else if (entry.kind !== 'redirect') report(entry);
    else if (!(await writer.keep(file, entry))) writer.insert(file, entry, detectLanguage(entry.title), []);
    onEntry();
  }

  for (const kind of ['skipped', 'failed'] as const) {
    if (gaps[kind] > MAX_GAPS) result[kind].push({ path, reason: `And ${gaps[kind] - MAX_GAPS} more in this file.` });
  }
  if (!read && !gaps.skipped && !gaps.failed && !gaps.broken) report({ kind: 'skipped', reason: 'No text.' });
  // What a file that cannot be read held is not known to have left it.
  const unread = gaps.broken > 0 || (gaps.failed > 0 && !read);
  if (!unread) documents.removed += await writer.finishReading(file, gaps.failed || !read ? null : stamp);
  if (!read && !(await writer.holdsAnything(file))) await writer.removeFile(file);
}
