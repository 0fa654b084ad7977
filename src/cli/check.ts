import { dirname } from 'node:path';
import { badInput } from '../../domain/errors.ts';
import type { Factmend } from '../factmend.ts';
import { exitCodeOfReport } from './exit-code.ts';
import { type RequestFlags, readRequest } from './read-request.ts';
import { print, printMessage, toJson } from './terminal.ts';
import { isFolder, STDIN } from './text-file.ts';
import { runWithProgress, withFactmend } from './with-factmend.ts';

export type CheckFlags = RequestFlags & {
  format?: 'text' | 'json' | 'sarif' | 'junit';
  out?: string;
  html?: string | true;
};

export async function check(paths: string[], flags: CheckFlags): Promise<number> {
  if (flags.html !== undefined) return (await import('./check/check-to-page.ts')).checkToPage(paths, flags);
  const { format = flags.json ? 'json' : 'text' } = flags;
  const isForCi = format === 'sarif' || format === 'junit';
  if (flags.out !== undefined && !isForCi) throw badInput('--out needs --format sarif or --format junit.');
  const [path = STDIN, ...more] = paths;
  const given = { ...flags, format, json: format === 'json' };
  if (!isForCi && !more.length && !(await isFolder(path))) return checkAnswer(path, given);
  // In `draft.md --source notes/*`, the flag takes only the first file.
  const stray = more.find(
    (other) => dirname(other) !== dirname(path) && flags.source?.map(dirname).includes(dirname(other)),
  );
  if (stray) printMessage(`note: ${stray} is checked, and is not a source. Each source needs its own --source.`);
  return (await import('./check/check-files.ts')).checkFiles([path, ...more], given);
}

async function checkAnswer(path: string, flags: RequestFlags): Promise<number> {
  const { file, request } = await readRequest(path, flags);
  const work = (factmend: Factmend) =>
    // The code that shows the result loads while the model does.
    Promise.all([
      runWithProgress(factmend, 'check', request),
      flags.json ? undefined : import('./check/render-check.ts'),
    ]);
  const [report, text] = await withFactmend(flags, work, request);
  await print(text ? text.renderCheck(file, report) : toJson(report, 2));
  for (const note of report.llm?.notes ?? []) printMessage(`note: ${note}`);
  return exitCodeOfReport(report);
}
