export const DEFAULT_AUTHORITY = 0.5;

/** Where a passage comes from. Passages of one document share one object. */
export interface Origin {
  id: string;
  title?: string | undefined;
  /** Other names of what the document is about, such as the titles that redirect to it. */
  aliases?: string[] | undefined;
  url?: string | undefined;
  date?: string | undefined;
  /** 0 to 1. */
  authority: number;
  private: boolean;
}

export interface SourceDocument {
  origin: Origin;
  text: string;
}

/** About a sentence of a document: a sentence, a table row, or a field of a JSON record. */
export interface Passage {
  origin: Origin;
  language: string;
  /** Its place in the document, counted from 0. */
  position: number;
  /** An exact part of the document. */
  quote: string;
  /** What the model reads: plain text, with a row's headers or a field's name spelled out. */
  text: string;
  /** The heading, list lead-in or record name that it stands under; empty when there is none. */
  heading: string;
  /** Set when it was found by meaning and not by its words: the cosine between it and the claim. */
  similarity?: number;
}

export interface EvidenceQuery {
  statement: string;
  /** As in `Sentence`. */
  topics: string[];
  question?: string | undefined;
  /** The answer's language, as a primary subtag such as "en". */
  language: string;
}

/** One kind of evidence. It rejects with a `source-unavailable` error when it cannot answer. */
export interface EvidenceSource {
  /** The passages most likely to settle the claim, with their neighbours. */
  search(query: EvidenceQuery, signal?: AbortSignal): Promise<Passage[]>;
}

/** Finds whole pages in an outside collection. It rejects with a `source-unavailable` error when it cannot answer. */
export type FindDocuments = (query: EvidenceQuery, signal?: AbortSignal) => Promise<SourceDocument[]>;
