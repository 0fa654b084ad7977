import { badInput } from '../../domain/errors.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { evaluate as evaluateLines } from '../evaluate.ts';
import { printComparison, readRun } from './compare.ts';
import { EXIT } from './exit-code.ts';
import { readLabelled } from './read-labelled.ts';
import { renderScores } from './render-scores.ts';
import { print, showStatus, toJson } from './terminal.ts';
import { optionsFrom, type Task } from './with-factmend.ts';

type EvaluateFlags = SettingsInput & { task: Task; map?: string[]; json?: boolean; compare?: string[] };

const USAGE =
  'Write `eval ANSWERS.jsonl`, `eval ANSWERS.jsonl --compare RUN.json` or `eval --compare BEFORE.json AFTER.json`.';

export async function evaluate(path: string | undefined, flags: EvaluateFlags): Promise<number> {
  const { compare = [], json = false } = flags;
  if (compare.length > (path === undefined ? 2 : 1)) throw badInput(`Only two runs can be compared. ${USAGE}`);
  const [before, saved] = await Promise.all(compare.map(readRun));
  if (before && saved) return printComparison(before, saved, json);
  if (path === undefined) throw badInput(`There are no answers to measure. ${USAGE}`);

  const evaluation = await evaluateLines(await readLabelled(path, flags.map), {
    ...optionsFrom(flags),
    task: flags.task,
    onStep: (done, total) => showStatus(`Checking: ${done}/${total}`),
  }).finally(() => showStatus(''));
  if (before) return printComparison(before, evaluation, json);
  await print(json ? toJson(evaluation, 2) : renderScores(evaluation));
  return evaluation.unchecked + evaluation.failed ? EXIT.unchecked : EXIT.clean;
}
