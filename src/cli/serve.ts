import { getRequestListener } from '@hono/node-server';
import type { ServerSettings, ServerSettingsInput } from '../../domain/server-settings.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { inferenceCrashes } from '../../tools/inference/inference-process.ts';
import type { Factmend } from '../factmend.ts';
import { type AppOptions, createApp } from '../http/create-app.ts';
import { probes } from '../http/probes.ts';
import { openJobs } from '../jobs/open-jobs.ts';
import { resolveServerSettings } from '../resolve-settings.ts';
import { createAdmission } from '../server/admission.ts';
import type { Log } from '../server/log.ts';
import { createMetrics } from '../server/metrics.ts';
import { observe } from '../server/observe.ts';
import { openFront } from '../server/open-front.ts';
import { proxyOptionsOf } from './proxy-flags.ts';
import { requireKeysOffLoopback } from './require-keys.ts';
import { runService } from './run-service.ts';
import { print, printMessage, showStatus } from './terminal.ts';
import { cannot } from './user-error.ts';

export async function serve(flags: SettingsInput & ServerSettingsInput): Promise<number> {
  const settings = resolveServerSettings(flags);
  const proxy = proxyOptionsOf(settings);
  await requireKeysOffLoopback(settings);
  return runService(flags, settings, async (factmend, log, stopped) => {
    const jobs = await openJobs(factmend, settings, log);
    // The port opens first, so that the page can show the model's download. Requests wait for the model.
    const server = await listen(factmend, settings, log, { proxy, jobs });
    try {
      if (!(await Promise.race([prepareModel(factmend, server.url, log), stopped]))) return;
      await server.setReady(true);
      jobs.start();
      showStatus('');
      await print(`factmend is listening on ${server.url}\nOpen that address in a browser to review a draft.\n`);
      log('info', 'ready', { url: server.url, fingerprint: factmend.fingerprint });
      await stopped;
      log('info', 'stopping');
    } finally {
      await Promise.all([server.close(), jobs.stop(settings.drainSeconds)]);
      await jobs.close();
    }
  });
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
  const metrics = createMetrics(options.jobs);
  const admission = createAdmission(settings, (verdict) => metrics.reports.inc({ verdict }));
  inferenceCrashes.subscribe(() => metrics.crashes.inc());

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
  const timeouts = { requestTimeout: Math.ceil(requestSeconds) * 1000, stallTimeout: 60_000 };
  const front = await openFront(
    getRequestListener(app.fetch),
    probes(factmend.fingerprint, () => isReady),
    { host, port, allowedHosts, hasKeys: Boolean(apiKeys?.length), ...timeouts },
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
