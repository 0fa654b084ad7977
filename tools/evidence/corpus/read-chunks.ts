import type { Origin, Passage } from '../../../domain/evidence.ts';
import type { Database } from '../../storage/database.ts';
import { unpack } from './chunks.ts';
import type { CollectionRow } from './collections.ts';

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
  SELECT chunks.id, position, body, document, first, place, title, origin, language, name, collection FROM json_each(?)
  CROSS JOIN chunks ON chunks.id = value
  CROSS JOIN documents ON documents.id = document
  CROSS JOIN files ON files.id = file`;
const REDIRECTS = `
  SELECT title FROM documents CROSS JOIN files ON files.id = file
  WHERE target = ? AND collection = ? AND origin ->> 'toSection' IS NULL LIMIT ${MAX_REDIRECTS}`;

/** Chunks of one document share its origin, also with a document that is `known` already. */
export function readChunks(
  database: Database,
  ids: number[],
  collections: CollectionRow[],
  known: StoredDocument[] = [],
): StoredChunk[] {
  const documents = new Map(known.map((document) => [document.id, document]));
  return database.all<Row>(CHUNKS, JSON.stringify(ids)).flatMap((row) => {
    const collection = collections.find(({ id }) => id === row.collection);
    if (!collection) return [];
    const document = documents.get(row.document) ?? toDocument(row, collection);
    documents.set(row.document, document);
    return { id: row.id, document, passages: unpack(row.body, row.position, document.origin, row.language) };
  });
}

/** Adds the titles that redirect to it to its aliases. */
export function addRedirects(database: Database, { origin, collection }: StoredDocument): void {
  const redirects = database.all<{ title: string }>(REDIRECTS, origin.title ?? null, collection.id);
  if (redirects.length) origin.aliases = [...(origin.aliases ?? []), ...redirects.map(({ title }) => title)];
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
