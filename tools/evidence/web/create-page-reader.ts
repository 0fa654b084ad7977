import pLimit from 'p-limit';
import type { createParserProcess } from '../../documents/parser-process.ts';
import type { DownloadOptions } from './download-page.ts';
import type { PageText } from './extract-text.ts';

export interface PageReader {
  /** Rejects when the page cannot be had. */
  read(url: string, signal?: AbortSignal): Promise<PageText>;
  close(): void;
}

/** A page keeps its place until it is parsed, which bounds the memory too. */
const CONCURRENCY = 6;
const BUDGET = { megabytes: 800, seconds: 10 };

export function createPageReader(options: DownloadOptions): PageReader {
  const limit = pLimit(CONCURRENCY);
  let parser: ReturnType<typeof createParserProcess> | undefined;
  return {
    read: (url, signal) =>
      limit(async () => {
        const download = await (await import('./download-page.ts')).downloadPage(url, options, signal);
        const { createParserProcess } = await import('../../documents/parser-process.ts');
        parser ??= createParserProcess();
        return parser.parse('page', download, BUDGET, signal).catch((error) => {
          // A page that cannot be parsed will be no better the next time.
          if (error?.code === 'invalid-input') return { text: '' };
          throw error;
        });
      }),
    close: () => parser?.close(),
  };
}
