import fc from 'fast-check';
import type { Range } from '../../../domain/text.ts';

export const SEED = { seed: 7, numRuns: 300 };

export const textsOf = (text: string, ranges: Range[]) => ranges.map(({ start, end }) => text.slice(start, end));

const PARTS = [
  ...['The mill opened in 1902.', 'Tarn Ltd. sells 40 kinds', 'It is red.', 'Why?', 'Parts:', '价格为80元。', 'Yes.'],
  ...[' ', ' ', '\n', '\r\n', '\n\n', '\n- ', '\n1. ', '\n  - ', '\n> ', '\n## ', '\t', '  \n', '\uFEFF'],
  ...['**', '*', '`', '\n```\n', '[1]', ' (Passage 2)', '[a page](https://a.example)', 'https://b.example/x'],
  ...['&amp;', '\\*', '😀', '𠮷', '<b>', '</b>', '<br>', '<think>', '</think>', '<!--', '-->'],
  '\n\n| A | B |\n|---|---|\n| c | 5 |\n',
];

/** Markdown of every kind, mostly ill-formed. */
export const markdown = fc
  .array(fc.constantFrom(...PARTS), { maxLength: 25, size: 'max' })
  .map((parts) => parts.join(''));
