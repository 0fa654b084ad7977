import { resolve } from 'node:path';
import { badInput } from '../../../domain/errors.ts';
import { findFiles } from '../../../tools/documents/find-files.ts';
import { DOCUMENT } from '../report-file.ts';
import { isFolder } from '../text-file.ts';

/** The files named, whatever their ending, and the documents under the folders named; each once. */
export async function findDocuments(paths: string[]): Promise<string[]> {
  const found = new Map<string, string>();
  for (const path of paths) {
    for (const file of (await isFolder(path)) ? await listFolder(path) : [path]) found.set(resolve(file), file);
  }
  return [...found.values()];
}

async function listFolder(folder: string): Promise<string[]> {
  const files: string[] = [];
  for await (const found of findFiles(folder)) {
    if (found.kind === 'failed') throw badInput(`Cannot read ${found.path}: ${found.reason}`);
    if (found.kind === 'file' && DOCUMENT.test(found.path)) files.push(found.path);
  }
  // A job that checks nothing must not pass.
  if (!files.length) throw badInput(`${folder} holds no .md, .markdown or .txt file. Name the files to check.`);
  return files;
}
