export interface WebResult {
  url: string;
  title: string;
  snippet: string;
  /** As the provider wrote it. */
  date: string | undefined;
}

/** A search provider. It gives results best first, or rejects with a `source-unavailable` error. */
export type SearchWeb = (words: string, language: string, signal?: AbortSignal) => Promise<WebResult[]>;
