import { z } from 'zod';
import type { Origin, Passage } from './evidence.ts';
import { atMost, collectionNameSchema, LIMITS, requestFields, sourceSchema } from './request.ts';
import { strictObject } from './strict-object.ts';

export const DEFAULT_COLLECTION = 'default';

export const pathsSchema = z.array(z.string().min(1), 'expected a list of files and folders');

/** `authority`, `date` and `private` belong to the whole collection, which keeps those that are left out. */
export const addOptionsSchema = strictObject({
  collection: collectionNameSchema.optional(),
  authority: sourceSchema.shape.authority,
  date: sourceSchema.shape.date,
  private: sourceSchema.shape.private,
});

/** With no `paths`, the whole collection goes; with no `collection`, the paths go from every one. */
export const removalSchema = strictObject({
  collection: collectionNameSchema.optional(),
  paths: pathsSchema.default([]),
}).refine(({ collection, paths }) => collection || paths.length > 0, 'name a collection, or a file or folder');

export const corpusQuerySchema = strictObject({
  text: z
    .string('expected a claim or some words, as a string')
    .trim()
    .min(1, 'give some words to search for')
    .check(atMost(LIMITS.text, 'characters', 'search for one claim')),
  question: requestFields.question,
  language: requestFields.language,
  collections: requestFields.collections,
  limit: z.int().min(1).max(100).default(10),
});

export type AddOptions = z.input<typeof addOptionsSchema>;
export type Removal = z.input<typeof removalSchema>;
export type CorpusQuery = z.input<typeof corpusQuerySchema>;

export interface Collection {
  name: string;
  authority: number;
  date: string | null;
  private: boolean;
  /** The files and folders that were added, and the names of the content that was put. */
  paths: string[];
  files: number;
  documents: number;
  passages: number;
}

/** Something that was not read, and why. */
export interface Omission {
  path: string;
  line?: number;
  reason: string;
}

export interface AddResult {
  collection: string;
  /** A changed document counts as one added and one removed. */
  documents: { added: number; unchanged: number; removed: number };
  /** In the added documents. */
  passages: number;
  /** Left out by design, as hidden files are. */
  skipped: Omission[];
  /** Should have been read, and could not be. */
  failed: Omission[];
}

export type AddProgress = { stage: 'wait' } | { stage: 'read'; path: string; documents: number; passages: number };

export interface CorpusHit {
  /** Of a private source, only the id and authority. */
  source: Origin;
  collection: string;
  heading: string;
  /** Empty, like the heading, for a private source. */
  quote: string;
}

/** A document that the first stage of a search found. */
export interface FoundDocument {
  origin: Origin;
  collection: string;
  /** The words of the query that are its title or an alias; undefined when only its text matched. */
  named: string | undefined;
  /** BM25 of its best stretch of text. Comparable within one search only. */
  score: number;
  /** Its best stretches, in reading order. A named document's opening is among them. */
  passages: Passage[];
}
