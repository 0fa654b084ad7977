import { getRequestListener } from '@hono/node-server';
import type { ServerSettings, ServerSettingsInput } from '../../domain/server-settings.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { inferenceCrashes } from '../../tools/inference/inference-process.ts';
import { unknownVariables } from '../configuration/read-environment.ts';
import type { Factmend } from '../create-factmend.ts';
import { type AppOptions, createApp } from '../http/create-app.ts';
import { probes } from '../http/probes.ts';
import { resolveServerSettings } from '../resolve-settings.ts';
import { createAdmission } from '../server/admission.ts';
import { exportSpans } from '../server/export-spans.ts';
import { createLog, type Log } from '../server/log.ts';
import { createMetrics } from '../server/metrics.ts';
import { observe } from '../server/observe.ts';
import { openFront } from '../server/open-front.ts';
import { EXIT } from './exit-code.ts';
import { proxyOptionsOf } from './proxy-flags.ts';
import { requireKeysOffLoopback } from './require-keys.ts';
import { print, printMessage, showStatus } from './terminal.ts';
import { cannot } from './user-error.ts';
import { withFactmend } from './with-factmend.ts';

/** A receiver of spans that is down, or a log that nothing reads, must not hold up the exit. */
const LAST_WORDS_MS = 1000;

export async function serve(flags: SettingsInput & ServerSettingsInput): Promise<number> {
  const settings = resolveServerSettings(flags);
  const proxy = proxyOptionsOf(settings);
  await requireKeysOffLoopback(settings);
  const log = createLog(settings.logLevel);
  for (const variable of unknownVariables()) log('warn', 'unknown-variable', { variable });
  const sendLastSpans = await exportSpans();

  await withFactmend(flags, async (factmend) => {
    // The handlers stay, because under `npm start` one Ctrl-C arrives twice.
    const stopped = new Promise<void>((resolve) =>
      process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve()),
    );
    // The port opens first, so that the page can show the model's download. Requests wait for the model.
    const server = await listen(factmend, settings, log, { proxy });
    try {
      if (!(await Promise.race([prepareModel(factmend, server.url, log), stopped]))) return;
      await server.setReady(true);
      showStatus('');
      await print(`factmend is listening on ${server.url}\nOpen that address in a browser to review a draft.\n`);
      log('info', 'ready', { url: server.url, fingerprint: factmend.fingerprint });
      await stopped;
      log('info', 'stopping');
    } finally {
      await server.close();
    }
  });
  setTimeout(() => process.exit(EXIT.clean), LAST_WORDS_MS).unref();
  await sendLastSpans();
  return EXIT.clean;
}

async function prepareModel({ models, settings }: Factmend, url: string, log: Log): Promise<true> {
  if (!(await models.list()).some(({ name, ready }) => ready && name === settings.model)) {
    if (process.stderr.isTTY) printMessage(`Preparing the model. The review page is already at ${url}`);
    else log('info', 'preparing-model', { url });
  }
  await models.pull();
  return true;
}

async function listen(factmend: Factmend, settings: ServerSettings, log: Log, options: AppOptions) {
  const { host, port, allowHost = [], apiKeys, rateLimit, requestSeconds, drainSeconds } = settings;
  const metrics = createMetrics();
  const admission = createAdmission(settings, (verdict) => metrics.reports.inc({ verdict }));
  inferenceCrashes.subscribe((crash) => {
    metrics.crashes.inc();
    log('error', 'inference-crash', crash as object);
  });

  let isReady = false;
  const allowedHosts = [host, ...allowHost];
  const app = createApp(factmend, {
    ...options,
    allowedHosts,
    apiKeys,
    rateLimit,
    isReady: () => isReady,
    observe: observe(log, metrics),
    admit: admission.middleware,
    metrics: (context) => metrics.answer(context, admission),
  });
  const front = await openFront(
    getRequestListener(app.fetch),
    probes(factmend.fingerprint, () => isReady),
    { host, port, allowedHosts, hasKeys: Boolean(apiKeys?.length), requestTimeout: Math.ceil(requestSeconds) * 1000 },
  ).catch(cannot(`listen on ${host}:${port}`));

  function setReady(value: boolean): Promise<void> {
    isReady = value;
    return front.report();
  }

  return {
    url: front.url,
    setReady,
    /** Readiness fails first, and the port stays open to say so while the work in flight ends. */
    async close(): Promise<void> {
      await Promise.all([setReady(false), admission.drain(drainSeconds)]);
      await front.close();
    },
  };
}
