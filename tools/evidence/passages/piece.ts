import type { Range } from '../../../domain/text.ts';
import { splitSentences } from '../../text/split-sentences.ts';

/** A passage before it is tied to its document: the range is its quote. */
export interface Piece extends Range {
  text: string;
  heading: string;
}

/** Text decoded from a document. Each UTF-16 unit came from `starts[i]` up to `ends[i]`. */
export interface Decoded {
  text: string;
  starts: number[];
  ends: number[];
}

export const MAX_PASSAGE = 400;
export const MAX_HEADING = 120;

/** Where a long sentence is cut, best first. */
const BREAKS = [['; ', '；', '。'], [', ', '，', '、', ': ', ' – ', '—'], [' ', '\t', ','], ['/']];

/** Moves a piece of decoded text to its place in the document. */
export function locate(piece: Piece, { starts, ends }: Decoded): Piece {
  return { ...piece, start: starts[piece.start] ?? 0, end: ends[piece.end - 1] ?? 0 };
}

/** Headings are repeated for every passage under them, so an overlong one gives only its last words. */
export function joinHeadings(...headings: string[]): string {
  const clip = (heading: string) =>
    heading.length > MAX_HEADING ? heading.slice(-MAX_HEADING).replace(/^\S*\s|^[\udc00-\udfff]/, '') : heading;
  return headings.filter(Boolean).map(clip).join(', ');
}

export function trimRange(text: string, { start, end }: Range): Range {
  const rest = text.slice(start, end).trimStart();
  return { start: end - rest.length, end: end - rest.length + rest.trimEnd().length };
}

/** The sentences of one paragraph, none longer than `MAX_PASSAGE`. Its line breaks count as spaces. */
export function* cutSentences(text: string, { start, end }: Range, language: string): Generator<Range> {
  const paragraph = text.slice(start, end).replace(/[\r\n]/g, ' ');
  for (const sentence of splitSentences(paragraph, language)) {
    for (let from = sentence.start; from < sentence.end; ) {
      const to = from + findCut(paragraph.slice(from, sentence.end));
      const range = trimRange(text, { start: start + from, end: start + to });
      if (range.end > range.start) yield range;
      from = to;
    }
  }
}

function findCut(rest: string): number {
  if (rest.length <= MAX_PASSAGE) return rest.length;
  // Halving what is nearly short enough avoids a last piece of a word or two.
  const head = rest.slice(0, Math.min(MAX_PASSAGE, Math.ceil(rest.length * 0.7)));
  for (const marks of BREAKS) {
    const cut = Math.max(...marks.map((mark) => head.lastIndexOf(mark)));
    if (cut > head.length / 3) return cut + 1;
  }
  return /[\ud800-\udbff]$/.test(head) ? head.length - 1 : head.length;
}
