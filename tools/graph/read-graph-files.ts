import { resolve } from 'node:path';
import { type Content, readableName } from '../../domain/content.ts';
import { unreadable } from '../documents/entry.ts';
import { readOntology, withTextFile } from '../ontology/read-ontology.ts';
import type { StoredGraph } from './graph-store.ts';
import { readTableFacts } from './read-table-facts.ts';

/** `functional` names more properties that take one value only. */
export async function readGraphFiles(given: (string | Content)[], functional: string[]): Promise<StoredGraph[]> {
  const files: StoredGraph[] = [];
  const paths = given.map((one) => (typeof one === 'string' ? one : one.name));
  for (const one of given) {
    const { name: path, bytes, format } = typeof one === 'string' ? { name: one } : one;
    const ontology = await withTextFile(
      path,
      (text) => {
        const read = /\.[ct]sv$/i.test(readableName({ name: path, format }))
          ? readTableFacts(text)
          : readOntology(text);
        if (read.entities.length || read.relations.length || read.classes.length) return read;
        throw unreadable('It holds no facts, terms, classes or properties.');
      },
      bytes,
    );
    files.push({ path: bytes ? path : resolve(path), ontology });
  }
  const relations = files.flatMap(({ ontology }) => ontology.relations);
  const stray = functional.find((name) => !relations.some((relation) => relation.name === name));
  if (stray) throw unreadable(`There is no property "${stray}" in ${paths.join(', ')}, so it cannot be functional.`);
  for (const relation of relations) relation.functional ||= functional.includes(relation.name);
  return files;
}
