import type { Screening } from '../../domain/screen.ts';
import { percent } from '../../tools/text/percent.ts';
import type { Layout } from './render-report.ts';
import { printable } from './terminal.ts';

/** Empty when there is no estimate; a note says why. */
export function renderRisk(risk: Screening['risk'], { paint }: Layout): string {
  if (!risk) return '';
  const towards = (label: string, sign: number) => {
    const drivers = risk.drivers.filter(({ weight }) => sign * weight > 0);
    const names = drivers.map(({ kind, name }) => (kind === 'word' ? `"${name}"` : name));
    return names.length ? printable(`  towards ${label}: ${names.join(', ')}\n`) : '';
  };
  const headline = `Fake-news risk: ${paint('bold', percent(risk.probability))} (${printable(risk.domain)})`;
  return `${headline}, by its wording alone.\n${towards('fake', 1)}${towards('real', -1)}`;
}

export function renderPictures(pictures: Screening['pictures'], { paint }: Layout): string {
  return pictures
    .map(({ caption, mismatch, probability }, at) => {
      const finding = mismatch ? paint('bold', 'may not fit the text') : 'seems to fit the text';
      return `Picture ${at + 1} ${finding} (mismatch ${percent(probability)}).\n  seen: ${printable(caption)}\n`;
    })
    .join('');
}
