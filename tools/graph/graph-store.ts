import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { Ontology } from '../../domain/ontology.ts';
import { hashOf } from '../storage/hash.ts';

export interface StoredGraph {
  /** Of the file that it was read from, absolute; or the name of its content. */
  path: string;
  ontology: Ontology;
}

const FORMAT = 1;

/** A JSON file for each file that was added. Each is replaced whole, so readers and writers need no lock. */
export function openGraphStore(folder: string) {
  const fileOf = (path: string) => join(folder, `${hashOf(path).slice(0, 32)}.json`);
  const fail = (error: unknown): never => {
    const fix = 'If it is damaged, delete that folder and add the files again.';
    throw new FactmendError(
      'source-unavailable',
      `The graph in ${folder} cannot be used: ${messageOf(error)}. ${fix}`,
      { cause: error },
    );
  };
  const unlessMissing = (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? undefined : fail(error));
  const files = async () =>
    ((await readdir(folder).catch(unlessMissing)) ?? [])
      .flatMap((name) => (name.endsWith('.json') ? join(folder, name) : []))
      .sort();

  return {
    /** Differs after any change, and is empty when nothing is stored. */
    async revision(): Promise<string> {
      const states = (await files()).map(async (file) => {
        const state = await stat(file).catch(unlessMissing);
        return [file, state?.ino, state?.mtimeMs, state?.size];
      });
      return states.length ? hashOf(await Promise.all(states)) : '';
    },
    /** In the order of their paths. */
    async read(): Promise<StoredGraph[]> {
      const texts = await Promise.all((await files()).map((file) => readFile(file, 'utf8').catch(unlessMissing)));
      try {
        const stored = texts.flatMap((text) => (text === undefined ? [] : JSON.parse(text)));
        if (stored.some(({ format }) => format !== FORMAT)) throw new Error('another version of factmend wrote it');
        return stored.sort((a, b) => (a.path < b.path ? -1 : 1));
      } catch (error) {
        return fail(error instanceof SyntaxError ? new Error('a file of it is not whole') : error);
      }
    },
    async write({ path, ontology }: StoredGraph): Promise<void> {
      await mkdir(folder, { recursive: true, mode: 0o700 }).catch(fail);
      await writeFileAtomic(fileOf(path), JSON.stringify({ format: FORMAT, path, ontology })).catch(fail);
    },
    has: (path: string) => existsSync(fileOf(path)),
    remove: (path: string) => rm(fileOf(path), { force: true }).catch(fail),
  };
}
