import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { withDeadline } from '../evidence/network/with-deadline.ts';
import type { Download } from '../evidence/web/download-page.ts';
import { oversized, unreadable } from './entry.ts';

/** This file is also the child's program, which the argument tells it. Import it lazily, so that it is built alone. */
const PROGRAM = fileURLToPath(import.meta.url);
const AS_CHILD = 'factmend-parser';
const IDLE_MS = 10_000;
/** A child that has grown past this is replaced, so that one document does not count against the next. */
const SPENT_BYTES = 400e6;

const PARSERS = {
  page: async (download: Download) => (await import('../evidence/web/extract-text.ts')).extractText(download),
  pdf: async ({ bytes }: Pick<Download, 'bytes'>) => (await import('./read-pdf.ts')).readPdf(bytes),
  docx: async ({ bytes }: Pick<Download, 'bytes'>) => (await import('./read-docx.ts')).readDocx(bytes),
  wikitext: async ({ text, title }: { text: string; title: string }) => ({
    text: await (await import('../evidence/wikipedia/read-wikitext.ts')).readWikitext(text, title),
  }),
};

type Format = keyof typeof PARSERS;
type Parsed = { text: string; date?: string | undefined; note?: string };
type Reply = { isSpent: boolean } & ({ parsed: Parsed } | { failure: string; isTooLarge: boolean });

export interface Budget {
  megabytes: number;
  /** Of processor time, so that a busy machine refuses nothing more than an idle one. */
  seconds: number;
}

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

/**
 * A small file may take a parser hours, or gigabytes. So documents are parsed, one at a time, in a child process that
 * is killed when it overruns, starts on first use, and keeps no idle program alive.
 */
export function createParserProcess() {
  const limit = pLimit(1);
  let child: ChildProcess | undefined;
  let idle: NodeJS.Timeout | undefined;

  function close(): void {
    child?.kill('SIGKILL');
    child = undefined;
  }

  async function start(signal: AbortSignal | undefined): Promise<ChildProcess> {
    const started = fork(PROGRAM, [AS_CHILD], {
      execArgv: PROGRAM.endsWith('.ts') ? ['--import', 'tsx'] : [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child = started;
    started.on('error', () => {});
    // An error ends the wait for a reply.
    started.on('exit', () => started.emit('error', new Error('The parser stopped.')));
    await once(started, 'message', { signal });
    started.unref();
    started.channel?.unref();
    return started;
  }

  async function ask(job: { format: Format; input: object; budget: Budget }, signal?: AbortSignal): Promise<Reply> {
    signal?.throwIfAborted();
    clearTimeout(idle);
    const { megabytes, seconds } = job.budget;
    const parser = child?.connected ? child : await start(signal);
    parser.send(job);
    const [reply] = await withDeadline(20_000 * seconds, signal, (own) =>
      once(parser, 'message', { signal: own }),
    ).catch(() => {
      signal?.throwIfAborted();
      throw oversized(`It takes over ${megabytes} MB of memory or ${seconds} s to read. Split it, or save it as text.`);
    });
    return reply;
  }

  function parse<Name extends Format>(
    format: Name,
    input: Parameters<(typeof PARSERS)[Name]>[0],
    budget: Budget,
    signal?: AbortSignal,
  ): Promise<Parsed> {
    return limit(async () => {
      const reply = await ask({ format, input, budget }, signal).catch((error) => {
        close();
        throw error;
      });
      if (reply.isSpent) close();
      idle = setTimeout(close, IDLE_MS).unref();
      if ('parsed' in reply) return reply.parsed;
      throw (reply.isTooLarge ? oversized : unreadable)(reply.failure);
    });
  }

  return { parse, close };
}

if (process.argv[2] === AS_CHILD) {
  const watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [] });
  watchdog.unref();
  process.on('message', async ({ format, input, budget }: { format: Format; input: never; budget: Budget }) => {
    watchdog.postMessage(budget);
    const outcome = await PARSERS[format](input).then(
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
}
