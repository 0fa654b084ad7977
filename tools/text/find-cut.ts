import type { Nodes } from 'mdast';
import type { Range } from '../../domain/text.ts';
import { reportsBelief } from './drop-non-claims.ts';
import { endsInColon, parseMarkdown, rangeOf } from './parse-markdown.ts';
import { overlaps, sliceOf } from './ranges.ts';
import { splitPieces } from './split-pieces.ts';

/** A sentence, heading, table row, code block or stretch of hidden text. */
interface Leaf extends Range {
  /** From the top-level node down to its own; empty for hidden text. */
  path: Nodes[];
}

export interface Cut {
  at: number;
  /** As in `Step`, for the text from `released` to the cut. */
  head: string | undefined;
  isNumbered: boolean;
  /** False when it holds only code and hidden text. */
  hasProse: boolean;
}

/** Stands for what is yet to be written. A sentence that ends even before a small letter ends before anything. */
const PROBE = 'x';
/** How much of a block is read again for each new sentence: usually, and where there is no clean place to start. */
const CONTEXT = { usual: 600, most: 3000 };
const LONGEST_QUOTATION = 600;

/** The last place after `released` up to which an unfinished text will read the same, however it goes on. */
export function findCut(text: string, released: number, language: string, isFinished = false): Cut | undefined {
  const source = isFinished ? text : text + PROBE;
  const { root, hidden } = parseMarkdown(source);
  const nodes = root.children.filter((node) => rangeOf(node).end > released);
  const leaves = [
    ...nodes.flatMap((node) => leavesOf(source, [node], language)),
    ...hidden.flatMap((range) => (nodes.some((node) => overlaps(rangeOf(node), range)) ? [] : { ...range, path: [] })),
  ]
    .filter(({ end }) => end > released)
    .sort((a, b) => a.start - b.start);

  const [first, open] = [leaves[0], leaves.at(-1)];
  const last = leaves.findLast((leaf, index) => mayEnd(source, leaf, leaves[index + 1], released));
  const lineEnd = open && isVerbatim(open) ? text.lastIndexOf('\n') : 0;
  const at = isFinished ? text.length : open && lineEnd > open.start ? lineEnd : (last?.end ?? 0);
  if (at <= released && !isFinished) return undefined;
  return {
    at,
    head: first && headFor(source, root.children, first, released, language),
    isNumbered: !!last?.path.some((node) => node.type === 'list' && node.ordered),
    hasProse: leaves.some((leaf) => leaf.start < at && !isVerbatim(leaf)),
  };
}

function leavesOf(source: string, path: Nodes[], language: string): Leaf[] {
  const node = path.at(-1) as Nodes;
  const whole = { ...rangeOf(node), path };
  // A table's header is a paragraph until the line of dashes has come.
  if (node.type === 'paragraph' && source[whole.start] !== '|')
    return splitPieces(source, node, language).map(({ range }) => ({ ...range, path }));
  if (/^(?:paragraph|heading|tableRow|code)$/.test(node.type)) return [whole];
  const children: Nodes[] = 'children' in node ? node.children.slice(node.type === 'table' ? 1 : 0) : [];
  return children.flatMap((child) => leavesOf(source, [...path, child], language));
}

const isVerbatim = ({ path }: Leaf) => !path.length || path.at(-1)?.type === 'code';

function mayEnd(source: string, leaf: Leaf, next: Leaf | undefined, released: number): boolean {
  const [node, parent] = [leaf.path.at(-1), leaf.path.at(-2)];
  if (!next || node?.type !== 'paragraph') return !!next;
  const words = sliceOf(source, leaf);
  // An item with no stop may turn out to be the label of a list under it.
  const isLabel = parent?.type === 'listItem' && leaf.start === rangeOf(node).start && !/[.!?:。！？：]/.test(words);
  if (isLabel && next.path.includes(parent)) return false;
  if (next.path.at(-1) !== node) return true;
  const { start } = rangeOf(node);
  const isQuoting = leaf.end - released < LONGEST_QUOTATION && isUnclosed(source.slice(start, leaf.end));
  // The next sentence may call the belief a myth.
  return !isQuoting && !reportsBelief(words);
}

/** Whether a quotation, a link or some code is still open. */
function isUnclosed(text: string): boolean {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const isOdd = count(/`/g) % 2 === 1 || count(/(?<!\d)"|(?<="[^"]{1,200}\d)"/g) % 2 === 1;
  return isOdd || count(/[“„«「[]/g) > count(/[”»」\]]/g) + 2 * count(/„[^“”]*“/g);
}

/** A new block is read afresh. So is the rest of a long one, after as little as gives it its meaning. */
function headFor(source: string, tops: Nodes[], leaf: Leaf, released: number, language: string): string | undefined {
  const [top, child] = leaf.path;
  const previous = top && tops[tops.indexOf(top) - 1];
  const isLedIn =
    (top?.type === 'list' || top?.type === 'table') &&
    previous?.type === 'paragraph' &&
    endsInColon(sliceOf(source, rangeOf(previous)));
  if ((top ? rangeOf(top) : leaf).start >= released && !isLedIn) return '';
  if (released < CONTEXT.usual) return undefined;

  if (isVerbatim(leaf) && leaf.start < released) return /^(?:<!--|<[^>]*>|.*)/.exec(sliceOf(source, leaf))?.[0];
  const lastSentence = isLedIn ? splitPieces(source, previous, language).at(-1) : undefined;
  const leadIn = lastSentence ? `${sliceOf(source, lastSentence.range)}\n` : '';
  if (top?.type === 'table') {
    const header = source.slice(rangeOf(top).start, Math.min(released, rangeOf(top.children[1] ?? top).start));
    return `${leadIn}\n${header.trimEnd()}`;
  }
  if (top?.type === 'list' && child && rangeOf(child).start >= released) return leadIn;
  return top?.type === 'paragraph' || released > CONTEXT.most ? '' : undefined;
}
