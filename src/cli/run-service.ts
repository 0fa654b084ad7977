import { setFlagsFromString } from 'node:v8';
import { locate } from '../../domain/errors.ts';
import type { ServerSettings } from '../../domain/server-settings.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { inferenceCrashes } from '../../tools/inference/inference-process.ts';
import { unknownVariables } from '../configuration/read-environment.ts';
import type { Factmend } from '../factmend.ts';
import { exportSpans } from '../server/export-spans.ts';
import { createLog, type Log } from '../server/log.ts';
import { EXIT } from './exit-code.ts';
import { withFactmend } from './with-factmend.ts';

/** A receiver of spans that is down, or a log that nothing reads, must not hold up the exit. */
const LAST_WORDS_MS = 1000;

/** What `serve` and `worker` share. `stopped` settles on SIGINT or SIGTERM. */
export async function runService(
  flags: SettingsInput,
  { logLevel }: ServerSettings,
  run: (factmend: Factmend, log: Log, stopped: Promise<void>) => Promise<void>,
): Promise<number> {
  // On a large machine, V8 lets garbage grow to several times what is alive.
  setFlagsFromString('--heap-growing-percent=25');
  const log = createLog(logLevel);
  for (const variable of unknownVariables()) log('warn', 'unknown-variable', { variable });
  inferenceCrashes.subscribe((crash) => log('error', 'inference-crash', crash as object));
  // Work that one request left behind must not end all the others.
  process.on('unhandledRejection', (error) => log('error', 'unexpected', error instanceof Error ? locate(error) : {}));
  const sendLastSpans = await exportSpans();

  await withFactmend(flags, async (factmend) => {
    // A file that cannot be read stops the start, and not a request much later.
    if (factmend.settings.ontology || factmend.settings.dictionary) await factmend.ontology.revision();
    // The handlers stay, because under `npm start` one Ctrl-C arrives twice.
    const stopped = new Promise<void>((resolve) =>
      process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve()),
    );
    return run(factmend, log, stopped);
  });
  setTimeout(() => process.exit(EXIT.clean), LAST_WORDS_MS).unref();
  await sendLastSpans();
  return EXIT.clean;
}
