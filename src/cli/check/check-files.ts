import { badInput, FactmendError } from '../../../domain/errors.ts';
import type { Request } from '../../../domain/request.ts';
import type { Factmend } from '../../factmend.ts';
import type { CheckFlags } from '../check.ts';
import { readRequestFlags } from '../read-request.ts';
import { renderManipulation } from '../render-manipulation.ts';
import { layoutFor, renderFindings } from '../render-report.ts';
import { openReportFile } from '../report-file.ts';
import { createTally } from '../tally.ts';
import { print, printable, printMessage, showStatus, toJson } from '../terminal.ts';
import { nameOf, readTextFile, STDIN } from '../text-file.ts';
import { withFactmend } from '../with-factmend.ts';
import type { CheckedFile } from './checked-file.ts';
import { findDocuments } from './find-documents.ts';
import { renderJunit } from './render-junit.ts';
import { renderSarif } from './render-sarif.ts';

const RENDERERS = {
  json: (files: CheckedFile[]) => toJson(files.map(withoutText), 2),
  sarif: renderSarif,
  junit: renderJunit,
};

/** A file that cannot be read is reported, and the others are still checked. */
export async function checkFiles(given: string[], { format = 'text', ...flags }: CheckFlags): Promise<number> {
  const paths = await findDocuments(given);
  const writeOut = await openReportFile('--out', flags.out, [...paths, ...(flags.source ?? [])]);
  // Lines and columns are counted in JavaScript's own offsets.
  const offsets = format === 'json' ? flags.offsets : undefined;
  const fields = await readRequestFlags(paths.includes(STDIN) ? STDIN : '', { ...flags, offsets });
  const printsText = format === 'text' || (flags.out ?? '-') !== '-';

  const tally = createTally(paths.length, { item: 'file', noClaims: 'without claims', hasVerdicts: true });
  const files: CheckedFile[] = [];
  await withFactmend(flags, async (factmend) => {
    for (const path of paths) {
      showStatus(tally.progress());
      const checked = await checkFile(factmend, path, fields);
      files.push(checked);
      tally.add({ id: checked.file, ...checked });
      await announce(checked, printsText);
    }
  });

  if (format !== 'text') await (writeOut ?? print)(RENDERERS[format](files));
  if (printsText) await print(`${printable(tally.summary())}\n`);
  else printMessage(tally.summary());
  return tally.exitCode();
}

async function checkFile(factmend: Factmend, path: string, fields: Omit<Request, 'text'>): Promise<CheckedFile> {
  const file = nameOf(path);
  try {
    const { text } = await readTextFile(path);
    // An empty page among many is no mistake, but an empty pipe is.
    if (path === STDIN && !text.trim()) throw badInput(`${file} is empty. Name the files to check, or pipe one in.`);
    return { file, text, result: await factmend.check({ ...fields, text }) };
  } catch (error) {
    if (!(error instanceof FactmendError)) throw error;
    const { code, message } = error;
    return { file, error: { code, message: message.includes(file) ? message : `${file}: ${message}` } };
  }
}

async function announce(checked: CheckedFile, printsText: boolean): Promise<void> {
  if ('error' in checked) return printMessage(`error: ${checked.error.message}`);
  const { file, text, result } = checked;
  const layout = layoutFor(process.stdout);
  if (printsText)
    await print(
      renderFindings(file, text, result, layout) + renderManipulation(file, text, result.manipulation, layout),
    );
  for (const note of result.llm?.notes ?? []) printMessage(`note: ${file}: ${note}`);
}

function withoutText(checked: CheckedFile) {
  return 'error' in checked ? checked : { file: checked.file, result: checked.result };
}
