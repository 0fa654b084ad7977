import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import pLimit from 'p-limit';
import { withDeadline } from '../evidence/network/with-deadline.ts';
import { oversized, unreadable } from './entry.ts';
import type { Budget, Parsed, ParseJob, Parsers, Reply } from './parser-main.ts';

const IDLE_MS = 10_000;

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
    const started = fork(createRequire(import.meta.url).resolve('#parser-process'), {
      execArgv: [],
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

  async function ask(job: ParseJob, signal?: AbortSignal): Promise<Reply> {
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

  function parse<Name extends keyof Parsers>(
    format: Name,
    input: Parameters<Parsers[Name]>[0],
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
