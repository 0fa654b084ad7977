import type { Nodes } from 'mdast';
import type { Range, Replacement } from '../../domain/text.ts';
import { parseMarkdown, rangeOf } from '../text/parse-markdown.ts';
import { sliceOf } from '../text/ranges.ts';
import { splitSentences } from '../text/split-sentences.ts';

const LONG_PIECE = 2000;

/** An error that was mended once, and may recur. */
export interface Lesson {
  /** Every other mention holds these characters. */
  mark: string;
  /** A person is the same in every mention, whereas a year, a price or a town may be that of something else. */
  isPerson?: boolean;
  /** Mends the mentions in a piece of plain text. */
  apply(text: string): Replacement[];
}

/** The lessons' edits in a block's prose, outside code, addresses and hidden text. */
export function applyLessons<Own extends Lesson>(block: string, lessons: Own[]): (Replacement & { lesson: Own })[] {
  const present = lessons.filter(({ mark }) => block.includes(mark));
  if (!present.length) return [];
  const prose = proseIn(parseMarkdown(block).root).flatMap((range) => inParts(block, range));
  return prose.flatMap((range) => {
    const text = sliceOf(block, range);
    const isInAddress = ({ start }: Range) => /[/@]\S*$/.test(text.slice(Math.max(0, start - 100), start));
    return present
      .flatMap((lesson) => (text.includes(lesson.mark) ? lesson.apply(text).map((edit) => ({ ...edit, lesson })) : []))
      .filter((edit) => !isInAddress(edit))
      .map((edit) => ({ ...edit, start: range.start + edit.start, end: range.start + edit.end }));
  });
}

/** Each lesson reads all of a piece that has its mark, so a very long one is cut into sentences. */
function inParts(block: string, range: Range): Range[] {
  if (range.end - range.start <= LONG_PIECE) return [range];
  const sentences = splitSentences(sliceOf(block, range), 'en');
  return sentences.map(({ start, end }) => ({ start: range.start + start, end: range.start + end }));
}

function proseIn(root: Nodes): Range[] {
  const ranges: Range[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.type === 'text') ranges.push(rangeOf(node));
    else if ('children' in node && node.type !== 'delete') for (const child of node.children) stack.push(child);
  }
  return ranges.reverse();
}
