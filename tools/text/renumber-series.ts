import type { Range, Replacement } from '../../domain/text.ts';
import { openerAt, withCapital } from './connectives.ts';
import { countLeading } from './count-leading.ts';
import { sliceOf } from './ranges.ts';

/** The part of "Second," or "Step 2:" that gives its place. */
interface Label extends Range {
  family: string;
  /** Infinity for "Finally". */
  place: number;
}

/** Labels that follow each other, and which of them stay. */
export interface Series {
  labels: Label[];
  kept: Label[];
}

const ORDINALS = [
  'first,firstly second,secondly third,thirdly fourth,fourthly fifth,fifthly sixth seventh eighth',
  'во-первых во-вторых в-третьих в-четвёртых,в-четвертых в-пятых',
  'erstens zweitens drittens viertens fünftens',
  'premièrement deuxièmement troisièmement quatrièmement cinquièmement',
  'primero,en_primer_lugar segundo,en_segundo_lugar tercero,en_tercer_lugar cuarto,en_cuarto_lugar quinto',
  '第一,首先 第二,其次 第三,再次 第四 第五',
];
const PLACES = new Map([
  ...ORDINALS.flatMap((series) =>
    series
      .split(' ')
      .flatMap((words, at) => words.split(',').map((word) => [word.replaceAll('_', ' '), at + 1] as const)),
  ),
  ...['finally', 'lastly', 'наконец', 'enfin', 'finalmente', 'por último', '最后'].map(
    (word) => [word, Infinity] as const,
  ),
]);
const STEP = 'step|tip|method|шаг|schritt|étape|paso';
const WORDS = `(${[...PLACES.keys()].join('|')})(?=[*_]{0,3}[,，:：]|(?<=ens) )`;
const NUMBERED = `(?:(${STEP}) |(第))(\\d{1,2})(?=[*_]{0,3}(?: ?[:：.)–—-]|步|\\r?$))|(?<=(#) {1,3}\\*{0,2})(\\d{1,2})(?=[.)] )`;
const LABEL = new RegExp(
  `(?=[\\p{L}\\d])(?<=(?:^[ \\t>#*+•\\d.)-]{0,16}|[.!?:\\]] |[。！？：])[*_]{0,3})(?:${WORDS}|${NUMBERED})`,
  'gimu',
);
const MENTION = new RegExp(
  `(?<=[\\p{L},] |\\()(?:${STEP})[sea]?и? (\\d{1,2})(?: ?(?:[–-]|to|and|through) ?(\\d{1,2}))?`,
  'giu',
);

/** Whether the text from `offset` on opens with a later label of a series, such as "Third," or "Step 3:". */
export function continuesSeries(text: string, offset: number): boolean {
  const words = text.slice(offset, offset + 200);
  const [label] = findLabels(words);
  // A heading is renumbered only when its whole section goes.
  return !!label && label.place > 1 && /^[^\p{L}#]*(?:\p{L}+ )?$/u.test(words.slice(0, label.start));
}

/** Whether the text speaks of a step from this one on, which would be another step after renumbering. */
export function mentionsStepFrom(text: string, place: number): boolean {
  return Array.from(text.matchAll(MENTION)).some(({ 1: first, 2: last = first }) => Number(last) >= place);
}

/** The series of which sorted, disjoint deletions take a label. */
export function brokenSeries(text: string, deletions: Range[]): Series[] {
  const open = new Map<string, Series>();
  const all: Series[] = [];
  for (const label of findLabels(text)) {
    let series = open.get(label.family);
    if (!series || label.place <= (series.labels.at(-1)?.place ?? 0)) {
      series = { labels: [], kept: [] };
      open.set(label.family, series);
      all.push(series);
    }
    series.labels.push(label);
    const deletion = deletions[countLeading(deletions, ({ end }) => end <= label.start)];
    if (!deletion || deletion.start > label.start) series.kept.push(label);
  }
  return all.filter(({ labels, kept }) => kept.length < labels.length);
}

/** Each label that stays takes the one written at its new place. A lone "First," or "Finally," goes. */
export function renumberSeries(text: string, { labels, kept }: Series): Replacement[] {
  const isAlone = kept.length === 1 && labels[0]?.place === 1;
  return kept.flatMap((label, index) => {
    const opener = isAlone && label.family === 'words' && openerAt(text, label);
    if (opener) return [withCapital(text, { ...opener, replacement: '' })];
    const model = labels[index] ?? label;
    const { start, end, place } = label;
    return model === label || place === Infinity ? [] : [{ start, end, replacement: sliceOf(text, model) }];
  });
}

function findLabels(text: string): Label[] {
  return Array.from(
    text.matchAll(LABEL),
    ({ 0: label, 1: word, 2: step, 3: chinese, 4: number, 5: heading, 6: section, index }) => {
      const end = index + label.length;
      const written = word ?? number ?? section ?? '';
      const family = (step ?? chinese ?? heading ?? 'words').toLowerCase();
      return { start: end - written.length, end, family, place: PLACES.get(written.toLowerCase()) ?? Number(written) };
    },
  );
}
