import { access, constants, readFile, stat } from 'node:fs/promises';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import writeFileAtomic from 'write-file-atomic';
import { badInput } from '../../domain/errors.ts';
import type { Report } from '../../domain/report.ts';
import { exitCodeOfReport } from './exit-code.ts';
import { type RequestFlags, readRequest } from './read-request.ts';
import { layoutFor, renderFindings, renderSummary } from './render-report.ts';
import { count, painterFor, print, printable, printMessage, toJson } from './terminal.ts';
import { encode, STDIN, type TextFile } from './text-file.ts';
import { cannot } from './user-error.ts';
import { runWithProgress, withFactmend } from './with-factmend.ts';

type RepairFlags = RequestFlags & { diff?: boolean; write?: boolean };

export async function repair(path = STDIN, flags: RepairFlags): Promise<number> {
  if (flags.write) await requireWritable(path);
  const { file, request } = await readRequest(path, flags);
  const { report, text, left } = await withFactmend(
    flags,
    async (factmend) => {
      const report = await runWithProgress(factmend, 'repair', request);
      const { text, verdict } = report.repair ?? { ...report, text: file.text };
      if (flags.json || verdict === 'supported' || verdict === 'no-claims') return { report, text };
      // The report's claims point into the original, so what is left takes a check of the result, unless that would
      // spend an LLM's budgets a second time.
      if (text === file.text || report.llm) return { report, text, left: { of: file.text, report: unedited(report) } };
      return {
        report,
        text,
        left: { of: text, report: await runWithProgress(factmend, 'check', { ...request, text }) },
      };
    },
    request,
  );
  const changed = text !== file.text;

  if (flags.write && changed) await replaceFile(file, text).catch(cannot(`write ${path}`));
  if (flags.json) await print(toJson(report, 2));
  else if (flags.diff) await print(changed ? renderDiff(file, text) : '');
  else if (!flags.write) await print(process.stdout.isTTY ? forTerminal(text) : encode(text, file));

  if (left) {
    const layout = layoutFor(process.stderr);
    const isOnDisk = left.of === (flags.write ? text : file.text);
    const name = isOnDisk ? file.name : `${file.name} (${flags.write ? 'original' : 'repaired'})`;
    process.stderr.write(renderFindings(name, left.of, left.report, layout) + renderSummary(left.report, layout));
  }
  for (const note of report.llm?.notes ?? []) printMessage(`note: ${note}`);
  if (flags.write) {
    printMessage(
      changed ? `Made ${count(report.repair?.edits.length ?? 0, 'edit')} in ${path}.` : `${path} is unchanged.`,
    );
  }
  return exitCodeOfReport(report);
}

/** The report on the claims that no edit touched. */
function unedited(report: Report): Report {
  const edited = new Set(report.repair?.edits.flatMap(({ claim, kind }) => (kind === 'rewording' ? [] : claim)));
  const claims = report.claims.filter((_, index) => !edited.has(index));
  return { ...report, claims, faults: report.repair?.faults ?? report.faults };
}

/** Replacing a file takes only its folder's permission, so the file's own is checked here. */
async function requireWritable(path: string): Promise<void> {
  if (path === STDIN || !(await stat(path).catch(cannot(`read ${path}`))).isFile()) {
    throw badInput('--write needs a file to change. Name one, or leave --write out to print the text.');
  }
  await access(path, constants.W_OK).catch(cannot(`write ${path}`));
}

async function replaceFile(file: TextFile, text: string): Promise<void> {
  if (!encode(file.text, file).equals(await readFile(file.name))) {
    throw badInput(`${file.name} changed while it was being checked, so nothing was written. Run the command again.`);
  }
  await writeFileAtomic(file.name, encode(text, file));
}

function renderDiff({ name, text, bom }: TextFile, repaired: string): string {
  // To `patch`, the mark is part of the first line, and a name with spaces ends at the tab before the label.
  const mark = bom === 'utf-8' ? '\ufeff' : '';
  const diff = createTwoFilesPatch(name, name, mark + text, mark + repaired, 'original', 'repaired', {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  if (!process.stdout.isTTY) return diff;
  const paint = painterFor(process.stdout);
  return printable(diff).replace(/^[-+].*/gm, (line) => paint(line.startsWith('+') ? 'green' : 'red', line));
}

function forTerminal(text: string): string {
  return printable(text.endsWith('\n') ? text : `${text}\n`);
}
