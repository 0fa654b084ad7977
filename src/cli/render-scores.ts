import stringWidth from 'string-width';
import type { Estimate, Estimates } from '../../tools/learning/scorers/estimate.ts';
import type { Scores } from '../../tools/learning/scorers/scores.ts';
import type { RunSummary } from '../run-requests.ts';
import { count, printable } from './terminal.ts';

export function renderTable(rows: string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, at) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[at] ?? '')), 0),
  );
  const pad = (cell: string, at: number) => cell + ' '.repeat((widths[at] ?? 0) - stringWidth(cell));
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}

export function renderCounts(run: RunSummary & Pick<Scores, 'groups'>): string {
  const { records, unchecked, failed, groups, secondsPerAnswer, firstProblem } = run;
  const line = `${count(records, 'record')} (${unchecked} unchecked, ${failed} failed), ${count(groups, 'group')} scored, ${secondsPerAnswer.toFixed(2)} s per answer\n`;
  return printable(firstProblem ? `${line}First problem: ${firstProblem}\n` : line);
}

/** A row for each metric, and a column for each set of estimates. */
export function renderMetrics(columns: Record<string, Estimates>): string {
  const sets = Object.values(columns);
  const rows = namesIn(sets).map((name) => [name, ...sets.map((set) => renderEstimate(set[name]))]);
  return rows.length ? renderTable([['metric', ...Object.keys(columns)], ...rows]) : 'Nothing could be scored.\n';
}

export function renderScores(run: RunSummary & Scores): string {
  return `${renderCounts(run)}\n${renderMetrics({ 'value [95% interval]': run.metrics })}${renderClasses(run)}`;
}

/** After a blank line; empty with fewer than two classes. */
export function renderClasses(run: Scores): string {
  if (run.classes.length < 2) return '';
  const classes = [...run.classes, { name: 'mean over classes', records: '', metrics: run.classMeans }];
  const names = Object.keys(run.classMeans);
  const rows = classes.map(({ name, records, metrics }) => [
    name,
    String(records),
    ...names.map((metric) => renderEstimate(metrics[metric])),
  ]);
  return `\n${renderTable([['class', 'records', ...names], ...rows])}`;
}

function namesIn(sets: Estimates[]): string[] {
  return [...new Set(sets.flatMap((set) => Object.keys(set)))];
}

export function renderEstimate(estimate: Estimate | undefined): string {
  if (!estimate) return '-';
  const { value, interval } = estimate;
  return value.toFixed(3) + (interval ? ` [${interval.map((end) => end.toFixed(2)).join(', ')}]` : '');
}
