import { exitCodeOfReport } from './exit-code.ts';
import { type RequestFlags, readRequest } from './read-request.ts';
import { layoutFor, renderFindings, renderSummary } from './render-report.ts';
import { print, printMessage, toJson } from './terminal.ts';
import { STDIN } from './text-file.ts';
import { runWithProgress, withFactmend } from './with-factmend.ts';

export async function check(path = STDIN, flags: RequestFlags): Promise<number> {
  const { file, request } = await readRequest(path, flags);
  const report = await withFactmend(flags, (factmend) => runWithProgress(factmend, 'check', request));
  const layout = layoutFor(process.stdout);
  await print(
    flags.json
      ? toJson(report, 2)
      : renderFindings(file.name, file.text, report, layout) + renderSummary(report, layout),
  );
  for (const note of report.llm?.notes ?? []) printMessage(`note: ${note}`);
  return exitCodeOfReport(report);
}
