// The built product, as a user runs it.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import type { ReplyReport } from '../../domain/chat.ts';
import { FactmendError } from '../../domain/errors.ts';
import { EXIT } from '../../src/cli/exit-code.ts';
import type * as Library from '../../src/index.ts';
import { CLI, ROOT } from '../paths.ts';

export interface Server {
  pid: number;
  post(path: string, body: object): Promise<Response>;
}

export async function withLibrary<Result>(
  options: Library.FactmendOptions & { home: string },
  work: (factmend: Library.Factmend) => Promise<Result>,
): Promise<Result> {
  const { createFactmend }: typeof Library = await import(pathToFileURL(join(ROOT, 'dist/index.js')).href);
  const factmend = createFactmend(options);
  return work(factmend).finally(() => factmend.close());
}

function startCli(home: string, args: string[]) {
  const env = { ...process.env, FACTMEND_HOME: home };
  const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[code], messages]) => ({
    code,
    failure: failed(`factmend ${args[0]} ended with ${code}. ${messages.trim()}`),
  }));
  return { child, ended };
}

/** Gives what it printed. */
export async function runCli(home: string, args: string[]): Promise<string> {
  const { child, ended } = startCli(home, args);
  const [output, { code, failure }] = await Promise.all([text(child.stdout), ended]);
  if (code !== EXIT.clean && code !== EXIT.fault) throw failure;
  return output;
}

export async function withServer<Result>(home: string, flags: string[], work: (server: Server) => Promise<Result>) {
  const { child, ended } = startCli(home, ['serve', '--host', '127.0.0.1', '--port', '0', ...flags]);
  try {
    const url = await new Promise<string>((resolve, reject) => {
      child.stdout.on('data', (chunk) => {
        const address = /listening on (http\S+)/.exec(chunk)?.[1];
        if (address) resolve(address);
      });
      ended.then(({ failure }) => reject(failure), reject);
    });
    async function post(path: string, body: object) {
      const headers = { 'content-type': 'application/json' };
      const response = await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
      if (!response.ok) throw failed(`${path} answered ${response.status}: ${await response.text()}`);
      return response;
    }
    return await work({ pid: child.pid as number, post });
  } finally {
    child.kill();
    await ended;
  }
}

/** A check that fails is quick, and must not pass for a fast one. */
export function requireDone(result: unknown): void {
  if (!result) throw failed('There was no result.');
  const report = result as Partial<ReplyReport>;
  const unchecked = [...(report.claims ?? []), report].find(({ verdict }) => verdict === 'unchecked');
  if (unchecked) throw failed(`An answer was left unchecked: ${unchecked.reason}`);
}

function failed(cause: string): FactmendError {
  return new FactmendError('unchecked', `The benchmark stopped. ${cause}`);
}
