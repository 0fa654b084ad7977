import type { Manipulation } from '../../domain/manipulation.ts';
import type { Rhetoric } from '../../domain/rhetoric.ts';
import { percent } from '../../tools/text/percent.ts';
import { createNoticeRenderer, type Layout } from './render-report.ts';
import { count, printable } from './terminal.ts';

export function renderManipulation(name: string, text: string, found: Manipulation[] | null, layout: Layout): string {
  const render = createNoticeRenderer(name, text, layout);
  return (found ?? [])
    .map(({ span, technique, group, confidence, explanation, quoted }) =>
      render({
        marks: [span],
        colour: 'blue',
        kind: quoted ? 'quoted rhetoric' : 'rhetoric',
        message: `${technique} (${group}, ${percent(confidence)})`,
        remarks: [explanation],
      }),
    )
    .join('');
}

export function renderRhetoric(rhetoric: Rhetoric | null): string {
  if (!rhetoric) return '';
  const techniques = rhetoric.techniques.map(
    ({ technique, explanation, quote }) => `  ${technique}: ${explanation} "${quote}"\n`,
  );
  return printable(`Genre: ${rhetoric.genre}\n${techniques.join('')}`);
}

/** Empty for a text that was not screened. */
export function summariseManipulation(found: Manipulation[] | null, { paint }: Layout): string {
  if (!found) return '';
  if (!found.length) return 'No manipulation found.\n';
  const quoted = found.filter((one) => one.quoted).length;
  return `${paint('bold', count(found.length, 'span'))} may be manipulative${quoted ? ` (${quoted} quoted)` : ''}.\n`;
}
