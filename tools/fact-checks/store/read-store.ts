import type { FactCheckSource } from '../../../domain/fact-check.ts';
import type { Database } from '../../storage/database.ts';
import type { Entry } from '../matching/entry.ts';

const PAGE = 5000;

/** Empty for a store that holds nothing. */
export function readRevision(database: Database): string {
  return (
    database.get<{ revision: string }>('SELECT revision FROM state WHERE EXISTS (SELECT 1 FROM checks)')?.revision ?? ''
  );
}

export function listSources(database: Database): FactCheckSource[] {
  return database.all(`
    SELECT name AS source, updated, count(*) AS factChecks, count(space) AS embedded,
      sum(body ->> 'truth' != 'unknown') AS rated
    FROM sources JOIN holdings ON holdings.source = sources.id JOIN checks ON checks.id = held GROUP BY name ORDER BY name`);
}

/** In an order that does not depend on how they were added, since ties go by it. */
export function readEntries(database: Database): Entry[] {
  type Row = { id: number; key: string; body: string; terms: string; space: string | null; vector: string };
  const page = `SELECT id, key, body, terms, space, hex(vector) AS vector FROM checks WHERE id > ? ORDER BY id LIMIT ${PAGE}`;
  const keyed: [string, Entry][] = [];
  for (let rows = database.all<Row>(page, 0); rows.length; rows = database.all<Row>(page, rows.at(-1)?.id ?? 0)) {
    for (const { key, body, terms, space, vector } of rows) {
      const embedding = space ? { space, vector: new Int8Array(Buffer.from(vector, 'hex')) } : undefined;
      keyed.push([key, { factCheck: JSON.parse(body), terms: terms.split('\n'), embedding }]);
    }
  }
  return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}
