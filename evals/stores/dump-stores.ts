import { openTables, type StorePlace } from '../../src/open-tables.ts';
import { CORPUS } from '../../tools/evidence/corpus/schema.ts';
import { readEntries } from '../../tools/fact-checks/store/read-store.ts';
import { FACT_CHECKS } from '../../tools/fact-checks/store/schema.ts';
import type { Tables, TablesKind } from '../../tools/storage/tables.ts';

/** Outer joins, so that a row that belongs to nothing shows too. */
const CORPUS_ROWS = {
  collections: 'SELECT name, authority, date, private, documents, passages, chunks FROM collections ORDER BY name',
  files: 'SELECT path, name, stamp FROM files ORDER BY path',
  documents: `SELECT path, lower(hex(hash)) AS hash, place, title, target, origin, language, chunks, passages
    FROM documents LEFT JOIN files ON files.id = file ORDER BY documents.id`,
  names: `SELECT key, lower(hex(hash)) AS hash FROM names LEFT JOIN documents ON documents.id = document
    ORDER BY document, key`,
  chunks: `SELECT lower(hex(hash)) AS hash, chunks.id - first AS number, position, body,
    (SELECT count(*) FROM terms WHERE terms.rowid = chunks.id) AS entries
    FROM chunks LEFT JOIN documents ON documents.id = document ORDER BY chunks.id`,
  vocabulary: 'SELECT term, doc FROM vocabulary ORDER BY term',
};

const FACT_CHECK_ROWS = {
  sources: 'SELECT name, etag FROM sources ORDER BY name',
  holdings: `SELECT name, key FROM holdings LEFT JOIN sources ON sources.id = source
    LEFT JOIN checks ON checks.id = held ORDER BY name, key`,
};

async function dump(place: StorePlace, kind: TablesKind, rows: object, more?: (tables: Tables) => Promise<unknown[]>) {
  const store = openTables(place, kind);
  const read = async (tables: Tables) => {
    const all: Record<string, unknown[]> = more ? { entries: await more(tables) } : {};
    for (const [name, sql] of Object.entries(rows)) all[name] = await tables.all(sql);
    return all;
  };
  return store.read(read).finally(store.close);
}

/** All that a store holds, alike on both back ends: without ids, times, revisions and the count of a file's readings. */
export const DUMPS = {
  corpus: (place: StorePlace) => dump(place, CORPUS, CORPUS_ROWS),
  'fact-checks': (place: StorePlace) => dump(place, FACT_CHECKS, FACT_CHECK_ROWS, readEntries),
};
