import type { Ontology } from '../../domain/ontology.ts';
import { readRevision, revise, STATE } from '../storage/revision.ts';
import type { Tables, TablesKind } from '../storage/tables.ts';

export interface StoredGraph {
  /** Of the file that it was read from, absolute; or the name of its content. */
  path: string;
  ontology: Ontology;
}

const SCHEMA = `CREATE TABLE files (path TEXT PRIMARY KEY, ontology TEXT NOT NULL); ${STATE}`;

/** A row of JSON for each file that was added. The graph is searched in memory. */
export const GRAPH: TablesKind = {
  id: 'graph',
  name: 'graph',
  refill: 'add the files again with `factmend graph add`',
  migrations: [SCHEMA],
  postgres: [SCHEMA],
};

/** Differs after any change, and is empty when nothing is stored. */
export const readGraphRevision = (tables: Tables) => readRevision(tables, 'files');

/** In the order of their paths. */
export async function readGraphs(tables: Tables): Promise<StoredGraph[]> {
  const rows = await tables.all<{ path: string; ontology: string }>('SELECT path, ontology FROM files');
  return rows
    .map(({ path, ontology }) => ({ path, ontology: JSON.parse(ontology) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function saveGraphs(tables: Tables, files: StoredGraph[]): Promise<void> {
  const sql = 'INSERT INTO files VALUES (?, ?) ON CONFLICT (path) DO UPDATE SET ontology = excluded.ontology';
  return revise(tables, async () => {
    for (const { path, ontology } of files) await tables.run(sql, path, JSON.stringify(ontology));
  });
}

export async function listPaths(tables: Tables): Promise<string[]> {
  return (await tables.all<{ path: string }>('SELECT path FROM files')).map(({ path }) => path);
}

export function removeGraphs(tables: Tables, paths: string[]): Promise<void> {
  return revise(tables, () => tables.run('DELETE FROM files WHERE path = ANY(?)', paths));
}
