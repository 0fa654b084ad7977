import { basename } from 'node:path';
import { badInput } from '../../../domain/errors.ts';
import { readPage } from '../../read-page.ts';
import type { CheckFlags } from '../check.ts';
import { exitCodeOfReport } from '../exit-code.ts';
import { readRequest } from '../read-request.ts';
import { layoutFor, renderSummary } from '../render-report.ts';
import { openReportFile } from '../report-file.ts';
import { print, printMessage } from '../terminal.ts';
import { STDIN } from '../text-file.ts';
import { runWithProgress, withFactmend } from '../with-factmend.ts';

const USAGE = 'as in: factmend check draft.md --html review.html';

/** Writes the review page for one draft, with the edits that `repair` would make shown as suggestions. */
export async function checkToPage(given: string[], flags: CheckFlags): Promise<number> {
  const value = typeof flags.html === 'string' ? flags.html : undefined;
  // In `--html draft.md`, the flag takes the draft.
  const isTarget = value !== undefined && /\.html?$/i.test(value);
  const paths = value === undefined || isTarget ? given : [...given, value];
  const target = isTarget ? value : flags.out;
  if (paths.length > 1 || (isTarget && (!paths.length || flags.out !== undefined)))
    throw badInput(`--html takes one draft ("-" for standard input) and one page to write, ${USAGE}`);
  if (target === undefined && process.stdout.isTTY) throw badInput(`Name the page to write, ${USAGE}`);

  const [path = STDIN] = paths;
  const { file, request } = await readRequest(path, flags);
  const write = await openReportFile('--html', target, [path, ...(flags.source ?? [])]);
  const report = await withFactmend(flags, (factmend) =>
    runWithProgress(factmend, 'repair', { ...request, detail: true, cite: false, neutral: false }),
  );
  await (write ?? print)(await readPage({ name: basename(file.name), text: file.text, report }));

  // Nothing was mended, so the draft is judged as it is.
  const { repair: _, ...checked } = report;
  if (write) await print(renderSummary(checked, layoutFor(process.stdout)));
  for (const note of report.llm?.notes ?? []) printMessage(`note: ${note}`);
  return exitCodeOfReport(checked);
}
