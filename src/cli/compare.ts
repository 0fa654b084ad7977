import { badInput, messageOf, parseInput } from '../../domain/errors.ts';
import { type SavedRun, savedRunSchema } from '../../domain/saved-run.ts';
import { parseJson } from '../../tools/documents/parse-json.ts';
import { type Comparison, compareRuns } from '../compare-runs.ts';
import { EXIT } from './exit-code.ts';
import { renderTable } from './render-scores.ts';
import { count, listFew, print, printable, toJson } from './terminal.ts';
import { readTextFile } from './text-file.ts';

const SHOWN_IDS = 10;

export async function readRun(path: string): Promise<SavedRun> {
  const { name, text } = await readTextFile(path);
  try {
    return parseInput(savedRunSchema, parseJson(text), 'run');
  } catch (error) {
    const fix = 'Make one with: factmend eval ANSWERS.jsonl --json > RUN.json';
    throw badInput(`${name} is not a saved run (${messageOf(error)}). ${fix}`);
  }
}

export async function printComparison(before: SavedRun, after: SavedRun, asJson: boolean): Promise<number> {
  const comparison = compareRuns(before, after);
  await print(asJson ? toJson(comparison, 2) : printable(render(comparison)));
  return comparison.unchecked ? EXIT.unchecked : EXIT.clean;
}

function render({ paired, unmatched, unchecked, metrics, fixed, broken }: Comparison): string {
  const counts = `${count(paired, 'answer')} compared; left out: ${unchecked} unchecked or failed, ${unmatched} in one run only\n`;
  if (!paired) return counts;
  const signed = (value: number) => `${value < 0 ? '' : '+'}${value.toFixed(3)}`;
  const rows = Object.entries(metrics).map(([name, { before, after, change }]) => {
    const { value, interval } = change;
    const isClear = interval && (interval[0] > 0 || interval[1] < 0);
    const range = interval ? ` [${interval.map(signed).join(', ')}]` : '';
    return [name, before.toFixed(3), after.toFixed(3), `${signed(value)}${range}${isClear ? ' *' : ''}`];
  });
  const list = (title: string, ids: unknown[]) =>
    `${title}: ${ids.length}${ids.length ? ` (${listFew(ids.map(String), SHOWN_IDS)})` : ''}\n`;
  const table = renderTable([['metric', 'before', 'after', 'change [95% interval; * excludes 0]'], ...rows]);
  return `${counts}\n${table}\n${list('Fixed', fixed)}${list('Broken', broken)}`;
}
