import type { SettingsInput } from '../../domain/settings.ts';
import { type Diagnosis, diagnose as diagnoseLines } from '../diagnose.ts';
import { EXIT } from './exit-code.ts';
import { readLabelled } from './read-labelled.ts';
import { renderCounts, renderEstimate, renderTable } from './render-scores.ts';
import { count, print, showStatus, toJson } from './terminal.ts';
import { optionsFrom } from './with-factmend.ts';

type DiagnoseFlags = SettingsInput & { map?: string[]; json?: boolean };

export async function diagnose(path: string | undefined, flags: DiagnoseFlags): Promise<number> {
  const diagnosis = await diagnoseLines(path === undefined ? undefined : await readLabelled(path, flags.map), {
    ...optionsFrom(flags),
    onStep: (done, total) => showStatus(`Checking: ${done}/${total}`),
  }).finally(() => showStatus(''));
  await print(flags.json ? toJson(diagnosis, 2) : render(diagnosis));
  return diagnosis.unchecked + diagnosis.failed ? EXIT.unchecked : EXIT.clean;
}

function render(diagnosis: Diagnosis): string {
  const { records, unchecked, failed, guessed } = diagnosis;
  const all = { name: 'all', records, share: 1, checked: records - unchecked - failed, metrics: diagnosis.metrics };
  const rows = [...diagnosis.classes, all].map(({ name, records, share, checked, metrics }) => [
    name,
    String(records),
    `${Math.round(100 * share)}%`,
    String(checked),
    renderEstimate(metrics.accuracy),
    renderEstimate(metrics.exactVerdict),
  ]);
  const table = renderTable([
    ['class', 'records', 'share', 'checked', 'accuracy [95%]', 'exact verdict [95%]'],
    ...rows,
  ]);
  const note = guessed
    ? `\nThe class of ${count(guessed, 'record')} is a guess; a "class" field from this table overrides it.\n`
    : '';
  return `${renderCounts(diagnosis)}\n${table}${note}`;
}
