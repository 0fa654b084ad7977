import type { SettingsInput } from '../../domain/settings.ts';
import { evaluate as evaluateLines } from '../evaluate.ts';
import { EXIT } from './exit-code.ts';
import { readLabelled } from './read-labelled.ts';
import { renderScores } from './render-scores.ts';
import { print, showStatus, toJson } from './terminal.ts';
import { optionsFrom, type Task } from './with-factmend.ts';

type EvaluateFlags = SettingsInput & { task: Task; map?: string[]; json?: boolean };

export async function evaluate(path: string, flags: EvaluateFlags): Promise<number> {
  const evaluation = await evaluateLines(await readLabelled(path, flags.map), {
    ...optionsFrom(flags),
    task: flags.task,
    onStep: (done, total) => showStatus(`Checking: ${done}/${total}`),
  }).finally(() => showStatus(''));
  await print(flags.json ? toJson(evaluation, 2) : renderScores(evaluation));
  return evaluation.unchecked + evaluation.failed ? EXIT.unchecked : EXIT.clean;
}
