import { z } from 'zod';
import type { EvidenceQuery, EvidenceSource, Passage } from './evidence.ts';
import { strictObject } from './strict-object.ts';
import type { Range, Replacement } from './text.ts';

export const graphOptionsSchema = strictObject({
  functional: z.array(z.string().min(1)).optional(),
});

/** `functional` names more properties of which a subject has one value at most. */
export type GraphOptions = z.input<typeof graphOptionsSchema>;

export interface GraphFile {
  path: string;
  classes: number;
  entities: number;
  facts: number;
  /** Only these properties, and disjoint classes, can refute a claim. */
  functional: string[];
}

/** A fact of the graph, as a sentence. */
export interface FactPassage extends Passage {
  /** Whether the statement may deny this very fact, as "X is not in Y" does. Only then may the judge refute by it. */
  mayBeDenied: boolean;
}

export const isFact = (passage: Passage): passage is FactPassage => 'mayBeDenied' in passage;

/** Words of a statement that the graph rules out. */
export interface FactConflict extends Range {
  passage: FactPassage;
  /** That the statement does say it. */
  confidence: number;
  note: string;
  /** Absent when the graph has no one value to put in. */
  correction?: Replacement | undefined;
}

export interface GraphEvidence extends EvidenceSource {
  conflicts(query: EvidenceQuery): Promise<FactConflict[]>;
  /** Makes a source's passages use the statement's names. Only a `local` one is also searched by their synonyms. */
  withSynonyms(source: EvidenceSource, local: boolean): EvidenceSource;
}
