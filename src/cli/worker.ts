import type { ServerSettingsInput } from '../../domain/server-settings.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { openJobs } from '../jobs/open-jobs.ts';
import { resolveServerSettings } from '../resolve-settings.ts';
import { runService } from './run-service.ts';
import { print, showStatus } from './terminal.ts';

export function worker(flags: SettingsInput & ServerSettingsInput): Promise<number> {
  const settings = resolveServerSettings(flags);
  return runService(flags, settings, async (factmend, log, stopped) => {
    const jobs = await openJobs(factmend, { ...settings, workJobs: true }, log);
    try {
      // It tries its store and its model first, since without the model it would only spoil requests.
      const prepared = jobs.list(undefined, { limit: 1 }).then(() => factmend.models.pull());
      if (!(await Promise.race([prepared.then(() => true), stopped]))) return;
      jobs.start();
      showStatus('');
      const { databaseUrl, home } = factmend.settings;
      await print(`factmend is working on the jobs in ${databaseUrl ? 'PostgreSQL' : home}\n`);
      log('info', 'ready', { fingerprint: factmend.fingerprint });
      await stopped;
      log('info', 'stopping');
    } finally {
      await jobs.stop(settings.drainSeconds);
      await jobs.close();
    }
  });
}
