import type { FileDocument, Redirect } from '../../documents/entry.ts';
import { type Tables, toStorable, type Value } from '../../storage/tables.ts';
import { pack, termsOfChunk } from './chunks.ts';
import { collectionTerm, nameKeys } from './index-terms.ts';
import { MAX_TEXT } from './read-query.ts';
import type { PassageWords } from './split-document.ts';
import type { FileRow } from './writer.ts';

export interface NewDocument {
  entry: FileDocument | Redirect;
  hash: Buffer;
  place: string;
  language: string;
  chunks: PassageWords[][];
}

const COLUMNS = {
  documents: 'id, file, hash, reading, place, title, target, origin, language, first, chunks, passages',
  names: 'key, document',
  chunks: 'id, document, position, body',
  terms: 'rowid, text',
};

const NEXT_IDS = `SELECT (SELECT coalesce(max(id), 0) + 1 FROM documents) AS document,
  (SELECT coalesce(max(id), 0) + 1 FROM chunks) AS chunk`;

/** No query holds a longer one, and PostgreSQL's indexes would refuse it. */
const canBeSought = (term: string) => term.length <= MAX_TEXT;

/** The rows of new documents, gathered so that a few statements save many. The caller holds the write lock. */
export async function createPendingRows(tables: Tables) {
  const next = (await tables.get<{ document: number; chunk: number }>(NEXT_IDS)) ?? { document: 1, chunk: 1 };
  const rows: Record<keyof typeof COLUMNS, Value[][]> = { documents: [], names: [], chunks: [], terms: [] };
  const passagesByKey = new Map<string, number>();
  const keyOf = (file: FileRow, hash: Buffer) => `${file.id} ${hash.toString('base64')}`;

  return {
    size: () => rows.documents.length + rows.chunks.length,
    /** Undefined unless the document is pending. */
    passagesOf: (file: FileRow, hash: Buffer) => passagesByKey.get(keyOf(file, hash)),

    add(file: FileRow, { entry, hash, place, language, chunks }: NewDocument): void {
      const [id, first] = [next.document++, next.chunk];
      const { title, aliases = [] } = entry as FileDocument;
      const target = entry.kind === 'redirect' ? entry.target : null;
      const names = chunks.length || target ? [title ?? '', ...aliases] : [];
      for (const key of new Set(names.flatMap((name) => nameKeys(name, language)))) {
        if (canBeSought(key)) rows.names.push([key, id]);
      }
      let passages = 0;
      for (const chunk of chunks) {
        const terms = [collectionTerm(file.collection), ...new Set(termsOfChunk(chunk, title, language))];
        rows.chunks.push([next.chunk, id, passages, pack(chunk)]);
        rows.terms.push([next.chunk++, terms.filter(canBeSought).join(' ')]);
        passages += chunk.length;
      }
      const naming = [title, target].map((text) => (typeof text === 'string' ? toStorable(text) : null));
      const content = [describe(entry), language, first, chunks.length, passages];
      rows.documents.push([id, file.id, hash, file.reading, place, ...naming, ...content]);
      passagesByKey.set(keyOf(file, hash), passages);
    },

    async save(): Promise<void> {
      for (const [table, columns] of Object.entries(COLUMNS)) {
        await tables.insert(`${table} (${columns})`, rows[table as keyof typeof COLUMNS].splice(0));
      }
      passagesByKey.clear();
    },
  };
}

/** The fields of its origin that it sets itself. */
function describe(entry: FileDocument | Redirect): string {
  if (entry.kind === 'redirect') return JSON.stringify({ toSection: entry.toSection || undefined });
  const { id, aliases, url, date, authority } = entry;
  return JSON.stringify({
    id,
    aliases: aliases?.length ? aliases : undefined,
    url,
    date,
    authority,
    private: entry.private,
  });
}
