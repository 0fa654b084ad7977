import type { Report } from './report.ts';
import type { EvidenceKind } from './request.ts';

export type Place = Exclude<EvidenceKind, 'sources'>;

/** What the review page must know of its server. */
export interface PageSetup {
  /** Those that can be searched. One with a `host` sends words there. */
  places: Partial<Record<Place, { host?: string; size?: number | undefined }>>;
  /** Where a draft without sources is checked. */
  defaults: Place[];
  /** Of the LLM that is sent sentences and their evidence, if there is one. */
  llmHost?: string | undefined;
  longestText: number;
}

/** A finished review, as a page of its own holds it. */
export interface SharedReview {
  name: string;
  text: string;
  report: Report;
}
