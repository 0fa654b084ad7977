import type { Origin, Passage } from '../../../domain/evidence.ts';
import type { Tables } from '../../storage/tables.ts';
import { unpack } from './chunks.ts';
import { type CollectionRow, collectionOf } from './collections.ts';

export interface StoredDocument {
  id: number;
  /** The id of its first chunk. */
  first: number;
  origin: Origin;
  collection: CollectionRow;
  language: string;
}

export interface StoredChunk {
  id: number;
  document: StoredDocument;
  passages: Passage[];
}

interface Row {
  id: number;
  position: number;
  body: string;
  document: number;
  first: number;
  place: string;
  title: string | null;
  origin: string;
  language: string;
  name: string;
  collection: number;
}

const MAX_REDIRECTS = 50;

const CHUNKS = `
  SELECT chunks.id, position, body, document, first, place, title, origin, language, name, collection FROM chunks
  CROSS JOIN documents ON documents.id = document
  CROSS JOIN files ON files.id = file WHERE chunks.id = ANY(?)`;
/** One that leads to a section says so in its origin. */
const redirects = (order: string) => `SELECT title FROM documents
  WHERE target = ? AND ${collectionOf('documents')} = ? AND origin = '{}' ${order} LIMIT ${MAX_REDIRECTS}`;
/** SQLite's index is in the order of the ids already. */
const REDIRECTS = { sqlite: redirects(''), postgres: redirects('ORDER BY documents.id + 0') };

/** Chunks of one document share its origin, also with a document that is `known` already. */
export async function readChunks(
  tables: Tables,
  ids: number[],
  collections: CollectionRow[],
  known: StoredDocument[] = [],
): Promise<StoredChunk[]> {
  const documents = new Map(known.map((document) => [document.id, document]));
  return (await tables.all<Row>(CHUNKS, ids)).flatMap((row) => {
    const collection = collections.find(({ id }) => id === row.collection);
    if (!collection) return [];
    const document = documents.get(row.document) ?? toDocument(row, collection);
    documents.set(row.document, document);
    return { id: row.id, document, passages: unpack(row.body, row.position, document.origin, row.language) };
  });
}

/** Adds the titles that redirect to it to its aliases. */
export async function addRedirects(tables: Tables, { origin, collection }: StoredDocument): Promise<void> {
  const found = await tables.all<{ title: string }>(REDIRECTS, origin.title ?? null, collection.id);
  if (found.length) origin.aliases = [...(origin.aliases ?? []), ...found.map(({ title }) => title)];
}

function toDocument(row: Row, collection: CollectionRow): StoredDocument {
  const own: Partial<Origin> = JSON.parse(row.origin);
  const origin = {
    id: row.name + row.place,
    ...(row.title && { title: row.title }),
    ...(collection.date && { date: collection.date }),
    authority: collection.authority,
    ...own,
    private: collection.private === 1 || own.private === true,
  };
  return { id: row.document, first: row.first, origin, collection, language: row.language };
}
