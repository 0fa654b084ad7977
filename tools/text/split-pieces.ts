import type { Parents } from 'mdast';
import type { Range, Sentence } from '../../domain/text.ts';
import { flattenInline, type Inline } from './flatten-inline.ts';
import { rangeOf } from './parse-markdown.ts';
import { sliceOf } from './ranges.ts';
import { splitSentences } from './split-sentences.ts';
import { cut, join, slice, type Traced, tidy } from './traced-text.ts';
import { UNVERIFIED } from './unverified-mark.ts';

/** A sentence as it is written, before anything is filled in. */
export interface Piece extends Traced, Pick<Sentence, 'range' | 'citations' | 'links'> {
  /** Its words, with an ellipsis for each unit of inline code. */
  written: Traced;
  /** The same for all of its paragraph, a sentence to a line. */
  paragraph: Traced;
}

const SOURCE = '(?:passages?|sources?|doc(?:ument)?s?|ref(?:erence)?s?|context|citation|источник|quelle|fuente|来源)';
const NUMBERS = `\\d{1,3}(?:(?: ?[,;&–-] ?|,? and )(?:${SOURCE} ?)?\\d{1,3}){0,20}`;
const CITATION = [
  `\\[(?:${SOURCE}[ :_#]{0,2})?${NUMBERS}\\]`,
  '\\[\\^[\\w-]{1,30}\\^?\\]',
  '【\\d[^【】\\n]{0,60}】',
  `\\((?:(?:see|from|source:|ref:) )?${SOURCE} ?#?${NUMBERS}\\)`,
].join('|');
const ADDRESS = '(?:https?://|\\bwww\\.)(?:[^\\s<>()\\[\\]"“”»，。；！？、）]|\\([^\\s()]{0,200}\\))+(?<![.,;:!?\'’])';
/** Emoji, with the joiners and selectors that build them. */
export const EMOJI =
  '(?:\\d\\ufe0f?\\u20e3|[\\p{Extended_Pictographic}\\p{RI}\\p{Emoji_Modifier}\\u{e0020}-\\u{e007f}]|\\ufe0f|\\u200d(?!\\p{L}))';
// Emphasis marks that the parser could not pair, as it cannot next to Chinese punctuation, go with the emoji.
const MARK = new RegExp(
  ` ?(?:(${CITATION})|\\((${ADDRESS})\\)|(${ADDRESS})|(${UNVERIFIED}))| ${EMOJI}+(?=[ .,!?])|${EMOJI}+|\\*{2,}`,
  'giu',
);
/** List markers that Markdown did not take for one, and what a dropped citation mark leaves at the start. */
const LEFT_OVER = /^(?:(?:\d{1,2}|[a-z])[.)] |[•·:,–—-] |•)/;

/** The sentences of a paragraph, or with `whole` all of it as one. Pieces with no letter or digit are left out. */
export function splitPieces(block: string, node: Parents, language: string, whole = false): Piece[] {
  const inline = flattenInline(block, node);
  const { plain, citations, links, unverified } = takeMarks(inline);
  const widen = widener(inline);
  const ranges = whole ? [{ start: 0, end: plain.text.length }] : splitSentences(plain.text, language);
  const found = ranges.flatMap(({ start, end }) => {
    const tidied = tidy(slice(plain, start, end));
    const words = whole ? tidied : slice(tidied, LEFT_OVER.exec(tidied.text)?.[0].length ?? 0);
    if (!/[\p{L}\p{N}]/u.test(words.text)) return [];
    const range = widen({ start: words.origin[0] ?? 0, end: (words.origin.at(-1) ?? 0) + 1 });
    const text = words.text.replace(/./gs, (unit, at: number) =>
      inline.code.has(words.origin[at] ?? -1) ? '…' : unit,
    );
    return [{ ...words, range, written: { ...words, text } }];
  });
  const paragraph = join(found.flatMap(({ written }, at) => (at ? ['\n', written] : [written])));
  const pieces = found.map((piece): Piece => ({ ...piece, paragraph, citations: [], links: [] }));

  // A mark between two sentences belongs to the one before it, unless it opens the line of the one after.
  let index = 0;
  const marks = [...citations, ...links, ...unverified];
  for (const mark of marks.sort((a, b) => a.range.start - b.range.start)) {
    while ((pieces[index + 1]?.range.start ?? Infinity) <= mark.range.start) index++;
    const [piece, next] = [pieces[index], pieces[index + 1]];
    if (!piece) break;
    const opensNext = next && block.slice(piece.range.end, mark.range.start).includes('\n');
    if (opensNext && !block.slice(mark.range.end, next.range.start).includes('\n')) index++;
    const owner = pieces[index] ?? piece;
    if ('url' in mark) owner.links.push(mark);
    else if ('label' in mark) owner.citations.push(mark);
    const { start, end } = widen(mark.range);
    const limit = pieces[index + 1]?.range.start ?? Infinity;
    owner.range = { start: Math.min(owner.range.start, start), end: Math.max(owner.range.end, Math.min(end, limit)) };
  }
  return pieces;
}

/** A paragraph that holds addresses and no words, as one piece. */
export function bareLinks(block: string, node: Parents): Piece[] {
  const { links } = takeMarks(flattenInline(block, node));
  const range = rangeOf(node);
  const origin = Array.from({ length: range.end - range.start }, (_, step) => range.start + step);
  const words = tidy({ text: sliceOf(block, range), origin });
  const written = join([]);
  return links.length ? [{ ...words, range, citations: [], links, written, paragraph: written }] : [];
}

function takeMarks(inline: Inline) {
  const unverified: { range: Range; isUnverified: true }[] = [];
  const citations: Sentence['citations'] = [];
  const links = [...inline.links];
  const linkEnds = new Map(links.map(({ range }) => [range.start, range.end]));
  const marks: Range[] = [];
  for (const { 0: mark, 1: citation, 2: bracketed, 3: bare, 4: doubt, index } of inline.text.matchAll(MARK)) {
    const end = index + mark.length;
    const start = inline.origin[end - mark.trimStart().length] ?? 0;
    if (inline.code.has(start)) continue;
    marks.push({ start: index, end });
    const range = { start, end: linkEnds.get(start) ?? (inline.origin[end - 1] ?? 0) + 1 };
    if (citation) for (const label of labelsOf(citation)) citations.push({ label, range });
    if (doubt) unverified.push({ range, isUnverified: true });
    const url = bracketed ?? bare;
    if (url && !linkEnds.has(start - 1))
      links.push({ url, range: bracketed ? { start: start + 1, end: range.end - 1 } : range });
    if (bracketed) inline.wrappers.push({ open: { start, end: start + 1 }, close: { ...range, start: range.end - 1 } });
  }
  return { plain: cut(inline, marks), citations, links, unverified };
}

function labelsOf(citation: string): string[] {
  if (citation.startsWith('[^')) return [citation.replace(/[[\]^]/g, '')];
  const numbers = citation.replace(/[:†].*】/, '').matchAll(/(\d+)(?: ?[–-] ?(\d+))?/g);
  return Array.from(numbers).flatMap(({ 1: first, 2: last = first }) =>
    Array.from({ length: Math.min(20, Math.max(0, Number(last) - Number(first))) + 1 }, (_, step) =>
      String(Number(first) + step),
    ),
  );
}

/** Gives a function that widens a range over the markup that touches it. */
function widener({ wrappers }: Inline): (range: Range) => Range {
  const opens = new Map(wrappers.flatMap(({ open }) => (open.start < open.end ? [[open.end, open.start]] : [])));
  const closes = new Map(wrappers.flatMap(({ close }) => (close.start < close.end ? [[close.start, close.end]] : [])));
  return ({ start, end }) => {
    while (opens.has(start)) start = opens.get(start) ?? 0;
    while (closes.has(end)) end = closes.get(end) ?? 0;
    return { start, end };
  };
}
