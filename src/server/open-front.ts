import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { Worker } from 'node:worker_threads';
import type { Hono } from 'hono';
import type { FrontOptions, ProbeAnswers } from './front-main.ts';

const REPORT_MS = 1000;
/** For the last answers to reach their clients. */
const FLUSH_MS = 1000;

/**
 * Opens the port in a thread of its own, which answers the probes and passes all else on to `listener`. Parsing a
 * large request, a PDF or a library blocks this thread, at times for seconds, and a probe must not wait for that.
 */
export async function openFront(listener: RequestListener, probes: Hono, options: Omit<FrontOptions, 'appPort'>) {
  // The front holds clients to the time limits.
  const app = createServer({ requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0 }, listener).unref();
  await once(app.listen(0, '127.0.0.1'), 'listening');
  const thread = new Worker(createRequire(import.meta.url).resolve('#front'), {
    workerData: { ...options, appPort: (app.address() as AddressInfo).port } satisfies FrontOptions,
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });

  async function report(): Promise<void> {
    const answers: ProbeAnswers = {};
    for (const { path } of probes.routes) {
      const response = await probes.request(path);
      answers[path] = { status: response.status, body: await response.text() };
    }
    thread.postMessage(answers);
  }

  const [[{ family, address, port }]] = await Promise.all([
    once(thread, 'message') as Promise<[AddressInfo]>,
    report(),
  ]);
  const reporting = setInterval(report, REPORT_MS);
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`,
    /** Tells the front at once that the probes' answers have changed. */
    report,
    async close(): Promise<void> {
      clearInterval(reporting);
      thread.postMessage('close');
      const late = setTimeout(() => thread.terminate(), FLUSH_MS);
      await once(thread, 'exit');
      clearTimeout(late);
      app.close().closeAllConnections();
    },
  };
}
