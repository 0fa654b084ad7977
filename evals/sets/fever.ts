import { join } from 'node:path';
import type { LabelledClaim } from '../../tools/learning/scorers/score-claims.ts';
import { LEADS, type Page } from './corpora.ts';
import { readRecords } from './read-records.ts';
import { FEVER_LABELS } from './vitaminc.ts';

interface Row {
  claim: string;
  label: keyof typeof FEVER_LABELS;
  evidence: [annotation: number, id: number | null, page: string | null, line: number | null][][];
}

const ESCAPES = { LRB: '(', RRB: ')', LSB: '[', RSB: ']', COLON: ':' };

/** The gold sentences of each page, in their order. */
export function loadFeverPages(data: string): Page[] {
  return [...readPages(data)].map(([title, lines]) => ({ title, text: [...lines.values()].join('\n\n') }));
}

/** Claims with a whole gold set among our pages, and unverifiable ones that name one of those pages. */
export function loadFever(data: string): LabelledClaim[] {
  const pages = readPages(data);
  const leads = new Set(LEADS.load(data).flatMap(({ title, aliases = [] }) => [title, ...aliases]));
  const longestFirst = [...pages.keys()]
    .sort((a, b) => b.length - a.length)
    .map((title) => {
      return { title, name: spaced(title.replace(/ \(.*\)$/, '')) };
    });
  return readRecords<Row>(join(data, 'fever', 'paper_dev.jsonl')).flatMap(({ claim, label, evidence }) => {
    const sets = evidence
      .map((set) => set.map(([, , page, line]) => ({ title: titleOf(page ?? ''), line: String(line) })))
      .filter((set) => set.every(({ title, line }) => pages.get(title)?.has(line)));
    const words = spaced(claim.normalize());
    const group =
      label === 'NOT ENOUGH INFO' ? longestFirst.find(({ name }) => words.includes(name))?.title : sets[0]?.[0]?.title;
    if (!group) return [];
    return {
      request: { text: claim },
      label: FEVER_LABELS[label],
      gold: sets.map((set) => set.map(({ title, line }) => pages.get(title)?.get(line) ?? '')),
      group,
      class: `${FEVER_LABELS[label]}, ${leads.has(group) ? 'whole lead' : 'gold only'}`,
    };
  });
}

/** By title, then by line number. */
function readPages(data: string): Map<string, Map<string, string>> {
  const rows = readRecords<{ id: string; lines: string }>(join(data, 'fever', 'wiki-pages-partial.jsonl'));
  const readLine = (line: string) => {
    const [number = '', sentence = ''] = line.split('\t');
    return [number, untokenise(sentence)] as const;
  };
  return new Map(rows.map(({ id, lines }) => [titleOf(id), new Map(lines.split('\n').map(readLine))]));
}

function titleOf(id: string): string {
  return unescaped(id).replaceAll('_', ' ');
}

function untokenise(sentence: string): string {
  return unescaped(sentence)
    .replace(/`` ?| ?''/g, '"')
    .replace(/ (?=[.,;:!?)\]%]|'s\b|n't\b)|(?<=[([$]) /g, '');
}

function unescaped(text: string): string {
  return text.normalize().replace(/-(LRB|RRB|LSB|RSB|COLON)-/g, (_, name: keyof typeof ESCAPES) => ESCAPES[name]);
}

function spaced(text: string): string {
  return ` ${text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
}
