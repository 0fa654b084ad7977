import { Worker } from 'node:worker_threads';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { Download } from '../evidence/web/download-page.ts';

/** A process that has grown past this is replaced, so that one document does not count against the next. */
const SPENT_BYTES = 400e6;

const PARSERS = {
  page: async (download: Download) => (await import('../evidence/web/extract-text.ts')).extractText(download),
  pdf: async ({ bytes }: Pick<Download, 'bytes'>) => (await import('./read-pdf.ts')).readPdf(bytes),
  docx: async ({ bytes }: Pick<Download, 'bytes'>) => (await import('./read-docx.ts')).readDocx(bytes),
  wikitext: async ({ text, title }: { text: string; title: string }) => ({
    text: await (await import('../evidence/wikipedia/read-wikitext.ts')).readWikitext(text, title),
  }),
};

export interface Budget {
  megabytes: number;
  /** Of processor time, so that a busy machine refuses nothing more than an idle one. */
  seconds: number;
}

export type Parsers = typeof PARSERS;
export type ParseJob = { format: keyof Parsers; input: object; budget: Budget };
export type Parsed = { text: string; date?: string | undefined; note?: string };
export type Reply = { isSpent: boolean } & ({ parsed: Parsed } | { failure: string; isTooLarge: boolean });

/** A thread of its own, since a parser never yields. V8's heap limit would not count what a stream inflates to. */
const WATCHDOG = `let timer;
  require('node:worker_threads').parentPort.on('message', (budget) => {
    clearInterval(timer);
    const start = process.cpuUsage();
    if (budget) timer = setInterval(() => {
      if (process.memoryUsage.rss() > budget.megabytes * 1e6 || process.cpuUsage(start).user > budget.seconds * 1e6)
        process.kill(process.pid, 'SIGKILL');
    }, 50);
  });`;

const watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [] });
watchdog.unref();
process.on('message', async ({ format, input, budget }: ParseJob) => {
  watchdog.postMessage(budget);
  const outcome = await PARSERS[format](input as never).then(
    (parsed) => ({ parsed }),
    (error) => ({
      failure: messageOf(error),
      isTooLarge: error instanceof FactmendError && error.code === 'too-large',
    }),
  );
  watchdog.postMessage(undefined);
  process.send?.({ ...outcome, isSpent: process.memoryUsage.rss() > SPENT_BYTES });
});
process.send?.('ready');
