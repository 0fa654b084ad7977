import type { Report } from '../../../domain/report.ts';
import { renderManipulation, summariseManipulation } from '../render-manipulation.ts';
import { layoutFor, renderFindings, renderSummary } from '../render-report.ts';
import type { TextFile } from '../text-file.ts';

export function renderCheck({ name, text }: TextFile, report: Report): string {
  const layout = layoutFor(process.stdout);
  return [
    renderFindings(name, text, report, layout),
    renderManipulation(name, text, report.manipulation, layout),
    report.manipulation?.length ? summariseManipulation(report.manipulation, layout) : '',
    renderSummary(report, layout),
  ].join('');
}
