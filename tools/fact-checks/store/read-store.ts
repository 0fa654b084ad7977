import type { FactCheckSource } from '../../../domain/fact-check.ts';
import { readRevision } from '../../storage/revision.ts';
import type { Tables } from '../../storage/tables.ts';
import type { Entry } from '../matching/entry.ts';
import { VECTORS } from './schema.ts';

const PAGE = 5000;

/** Empty for a store that holds nothing. */
export const readChecksRevision = (tables: Tables) => readRevision(tables, 'checks');

export function listSources(tables: Tables): Promise<FactCheckSource[]> {
  return tables.all(`
    SELECT name AS source, updated, count(*) AS "factChecks", count(space) AS embedded,
      count(*) FILTER (WHERE body ->> 'truth' != 'unknown') AS rated
    FROM sources JOIN holdings ON holdings.source = sources.id JOIN checks ON checks.id = held
    GROUP BY name, updated ORDER BY name`);
}

/** In an order that does not depend on how they were added, since ties go by it. */
export async function readEntries(tables: Tables): Promise<Entry[]> {
  type Row = { id: number; key: string; body: string; terms: string; space: string | null; vector: string };
  const { column, decode } = VECTORS[tables.dialect];
  const sql = `SELECT id, key, body, terms, space, ${column} AS vector FROM checks WHERE id > ? ORDER BY id LIMIT ${PAGE}`;
  const pageAfter = (id = 0) => tables.all<Row>(sql, id);
  const keyed: [string, Entry][] = [];
  for (let rows = await pageAfter(); rows.length; rows = await pageAfter(rows.at(-1)?.id)) {
    for (const { key, body, terms, space, vector } of rows) {
      const embedding = space ? { space, vector: decode(vector) } : undefined;
      keyed.push([key, { factCheck: JSON.parse(body), terms: terms.split('\n'), embedding }]);
    }
  }
  return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}
