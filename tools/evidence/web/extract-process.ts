import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import { withDeadline } from '../network/with-deadline.ts';
import type { Download } from './download-page.ts';
import type { PageText } from './extract-text.ts';

/** This file is also the child's program, which the argument tells it. Import it lazily, so that it is built alone. */
const PROGRAM = fileURLToPath(import.meta.url);
const AS_CHILD = 'factmend-extract-text';

/**
 * A page may take a parser minutes, or gigabytes. So pages are parsed, one at a time, in a child process that is
 * killed when it overruns, starts on first use, and keeps no idle program alive.
 */
export function createExtractor(timeoutMs = 10_000) {
  const limit = pLimit(1);
  let child: ChildProcess | undefined;

  function close(): void {
    child?.kill('SIGKILL');
    child = undefined;
  }

  async function start(signal: AbortSignal | undefined): Promise<ChildProcess> {
    const started = fork(PROGRAM, [AS_CHILD], {
      execArgv: ['--max-old-space-size=512', ...(PROGRAM.endsWith('.ts') ? ['--import', 'tsx'] : [])],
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

  async function extract(download: Download, signal: AbortSignal | undefined): Promise<PageText> {
    signal?.throwIfAborted();
    try {
      const parser = child?.connected ? child : await start(signal);
      parser.send(download);
      return (await withDeadline(timeoutMs, signal, (signal) => once(parser, 'message', { signal })))[0];
    } catch (error) {
      close();
      throw error;
    }
  }

  return { extract: (download: Download, signal?: AbortSignal) => limit(extract, download, signal), close };
}

if (process.argv[2] === AS_CHILD) {
  void import('./extract-text.ts').then(({ extractText }) => {
    process.on('message', async (download: Download) => {
      process.send?.(await extractText(download).catch(() => ({ text: '' })));
    });
    process.send?.('ready');
  });
}
