import stringWidth from 'string-width';
import type { Range } from '../../domain/text.ts';
import { printable } from './terminal.ts';

/** One row on the screen, and the carets that go under it. */
export interface Row {
  /** The line's number, on its first row only. */
  line: number | undefined;
  text: string;
  carets: string;
}

interface Cell {
  text: string;
  width: number;
  marked: boolean;
}

/** How many UTF-16 units of a long line are shown on each side of the marks, and in all. */
const CONTEXT = 40;
const MAX_SHOWN = 1200;

const ELLIPSIS: Cell = { text: '…', width: 1, marked: false };
const graphemes = new Intl.Segmenter();

/** Finds places in a text, and draws the lines that hold them. */
export function createExcerpter(text: string) {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const startOf = (line: number) => starts[line - 1] ?? text.length;

  /** Both count from 1; the column is in UTF-16 units, as editors expect. */
  function locate(offset: number): { line: number; column: number } {
    let [line, beyond] = [1, starts.length + 1];
    while (beyond - line > 1) {
      const middle = (line + beyond) >> 1;
      if (startOf(middle) <= offset) line = middle;
      else beyond = middle;
    }
    return { line, column: offset - startOf(line) + 1 };
  }

  function draw(marks: Range[], width: number): Row[] {
    const lines = new Set<number>();
    for (const { start, end } of marks.toSorted((a, b) => a.start - b.start)) {
      const last = locate(Math.max(start, end - 1)).line;
      for (let { line } = locate(start); line <= last; line++) lines.add(line);
    }
    return [...lines].flatMap((line) => {
      const offset = startOf(line);
      const content = text.slice(offset, startOf(line + 1)).trimEnd();
      const shifted = marks.map(({ start, end }) => ({ start: start - offset, end: end - offset }));
      return wrap(toCells(content, shifted, width), width).map((cells, row) => ({
        line: row === 0 ? line : undefined,
        text: cells.map((cell) => cell.text).join(''),
        carets: cells
          .map((cell) => (cell.marked ? '^' : ' ').repeat(cell.width))
          .join('')
          .trimEnd(),
      }));
    });
  }

  return { locate, draw };
}

function toCells(line: string, marks: Range[], width: number): Cell[] {
  const { start, end } = line.length <= width ? { start: 0, end: line.length } : findWindow(line, marks);
  const cells = Array.from(graphemes.segment(line.slice(start, end)), ({ segment, index }) => {
    const text = segment === '\t' ? '    ' : printable(segment);
    const at = start + index;
    return { text, width: stringWidth(text), marked: marks.some((m) => m.start < at + segment.length && m.end > at) };
  });
  return [...(start > 0 ? [ELLIPSIS] : []), ...cells, ...(end < line.length ? [ELLIPSIS] : [])];
}

/** The marks of a long line with the words round them. */
function findWindow(line: string, marks: Range[]): Range {
  const inside = marks.filter(({ start, end }) => start < line.length && end > 0);
  if (inside.length === 0) return { start: 0, end: 0 };
  const first = Math.max(0, Math.min(...inside.map((mark) => mark.start)));
  const last = Math.min(first + MAX_SHOWN, Math.max(...inside.map((mark) => mark.end)));
  const [from, to] = [first - CONTEXT, last + CONTEXT];
  const start = from <= 0 ? 0 : from + line.slice(from, first).indexOf(' ') + 1;
  const space = line.slice(last, to).lastIndexOf(' ');
  return { start, end: to >= line.length ? line.length : space < 0 ? to : last + space };
}

/** Wraps here, at spaces where there are any, because a terminal's own wrapping would part words from their carets. */
function wrap(cells: Cell[], width: number): Cell[][] {
  const rows: Cell[][] = [];
  let row: Cell[] = [];
  for (const cell of cells) {
    while (row.length > 0 && row.reduce((sum, each) => sum + each.width, cell.width) > width) {
      const cut = row.findLastIndex((each) => each.text === ' ') + 1 || row.length;
      rows.push(row.slice(0, cut));
      row = row.slice(cut);
    }
    row.push(cell);
  }
  return [...rows, row];
}
