import pLimit from 'p-limit';
import type { DownloadOptions } from './download-page.ts';
import type { createExtractor } from './extract-process.ts';
import type { PageText } from './extract-text.ts';

export interface PageReader {
  /** Rejects when the page cannot be had. */
  read(url: string, signal?: AbortSignal): Promise<PageText>;
  close(): void;
}

/** A page keeps its place until it is parsed, which bounds the memory too. */
const CONCURRENCY = 6;

export function createPageReader(options: DownloadOptions): PageReader {
  const limit = pLimit(CONCURRENCY);
  let extractor: ReturnType<typeof createExtractor> | undefined;
  return {
    read: (url, signal) =>
      limit(async () => {
        const download = await (await import('./download-page.ts')).downloadPage(url, options, signal);
        const { createExtractor } = await import('./extract-process.ts');
        extractor ??= createExtractor();
        return extractor.extract(download, signal);
      }),
    close: () => extractor?.close(),
  };
}
