import type { ModelProgress } from '../../domain/events.ts';
import type { Report } from '../../domain/report.ts';
import type { Request } from '../../domain/request.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { FactmendOptions } from '../create-factmend.ts';
import type { Factmend } from '../factmend.ts';
import { openEncoders } from '../open-encoders.ts';
import { resolveSettings } from '../resolve-settings.ts';
import { preloadModel } from './preload-model.ts';
import { pickSettings } from './setting-flags.ts';
import { megabytes, printMessage, showStatus } from './terminal.ts';

export type Task = Parameters<Factmend['events']>[0];

export const INSTALL_NATIVE_RUNTIME = `ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@${manifest.optionalDependencies['onnxruntime-node']}`;

/** The flags' settings, and a handler that shows the models' progress. */
export function optionsFrom(flags: SettingsInput): FactmendOptions {
  let hinted = !process.stderr.isTTY;
  const onProgress = (progress: ModelProgress) => {
    showStatus(describeProgress(progress));
    if (hinted || progress.stage !== 'ready' || progress.runtime !== 'wasm') return;
    hinted = true;
    printMessage(`note: the native runtime is missing; for 4x the speed, run: ${INSTALL_NATIVE_RUNTIME}`);
  };
  return { ...pickSettings(flags), onProgress };
}

/**
 * Runs `work` on a library that has the flags' settings and shows its models' progress, then closes it. When the
 * answer to check is known, its model loads in the inference process while the library's code does in this one.
 */
export async function withFactmend<Result>(
  flags: SettingsInput,
  work: (factmend: Factmend) => Promise<Result>,
  answer?: Request,
): Promise<Result> {
  const { onProgress, ...options } = optionsFrom(flags);
  const settings = resolveSettings(options);
  const encoders = openEncoders(settings, onProgress);
  let factmend: Factmend | undefined;
  try {
    if (answer) await preloadModel(settings, encoders, answer);
    factmend = (await import('../create-factmend.ts')).openFactmend(settings, encoders);
    return await work(factmend);
  } finally {
    showStatus('');
    await (factmend ?? encoders).close();
  }
}

export async function runWithProgress(factmend: Factmend, task: Task, request: Request): Promise<Report> {
  showStatus('Checking');
  for await (const event of factmend.events(task, request)) {
    if (event.type === 'progress') showStatus(`Checking: ${Math.floor((100 * event.done) / (event.total || 1))}%`);
    if (event.type === 'report') return event.report;
  }
  throw new Error('the check ended without a report');
}

function describeProgress(progress: ModelProgress): string {
  switch (progress.stage) {
    case 'download': {
      const total = progress.total === null ? '' : ` of ${megabytes(progress.total)}`;
      return `Downloading ${megabytes(progress.done)}${total}: ${progress.model}/${progress.file}`;
    }
    case 'wait':
      return `Waiting for another process to prepare ${progress.model}`;
    case 'build':
      return `Building, this once: ${progress.model}`;
    case 'ready':
      return `Loaded ${progress.model}`;
  }
}
