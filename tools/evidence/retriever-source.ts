import { LRUCache } from 'lru-cache';
import { FactmendError } from '../../domain/errors.ts';
import { DEFAULT_AUTHORITY, type EvidenceSource, type SourceDocument } from '../../domain/evidence.ts';
import { sourceSchema } from '../../domain/request.ts';
import { createOutsideSource } from './outside-source.ts';

interface Retrieved {
  pageContent: string;
  id?: string | undefined;
  metadata?: Record<string, unknown>;
}

/** Any LangChain retriever, or anything else of its shape. */
export interface Retriever {
  invoke(query: string, options?: { signal?: AbortSignal }): Promise<Retrieved[]>;
}

/** A retriever as evidence. It is asked once for each claim. */
export function createRetrieverSource(retriever: Retriever | undefined): EvidenceSource {
  // A document that comes back again is split only once.
  const known = new LRUCache<string, SourceDocument>({ maxSize: 2_000_000, sizeCalculation: (_, key) => key.length });
  return createOutsideSource(async ({ statement, topics }, signal) => {
    if (!retriever) throw new FactmendError('source-unavailable', 'There is no retriever; give one to createFactmend.');
    const [topic = ''] = topics;
    const query = statement.includes(topic) ? statement : `${topic}: ${statement}`;
    const found = await retriever.invoke(query, signal && { signal }).catch((cause: Error) => {
      // Its message could hold the query, a document or a key.
      throw new FactmendError('source-unavailable', `The retriever failed (${cause?.name}).`, { cause });
    });
    return found.map(toDocument).map((document) => {
      const key = JSON.stringify(document);
      const same = known.get(key) ?? document;
      known.set(key, same);
      return same;
    });
  });
}

function toDocument({ pageContent: text, id, metadata = {} }: Retrieved): SourceDocument {
  const { shape } = sourceSchema;
  const source = shape.url.safeParse(metadata.source).data;
  const origin = {
    id: String(id ?? source ?? 'retriever'),
    title: shape.title.safeParse(metadata.title).data,
    url: shape.url.safeParse(metadata.url).data ?? (/^https?:/.test(source ?? '') ? source : undefined),
    date: shape.date.safeParse(metadata.date).data,
    authority: shape.authority.safeParse(metadata.authority).data ?? DEFAULT_AUTHORITY,
    private: !!metadata.private,
  };
  return { origin, text };
}
