import type { Nodes, Parents } from 'mdast';
import type { Range } from '../../domain/text.ts';
import { findQuotations } from '../judging/exact/find-quotations.ts';
import { groupBy } from '../lists/group-by.ts';
import { parseMarkdown } from '../text/parse-markdown.ts';
import { sliceOf } from '../text/ranges.ts';
import { countWords } from '../text/sentence-shape.ts';
import { splitPieces } from '../text/split-pieces.ts';
import { placeOf, slice, type Traced } from '../text/traced-text.ts';
import { unfence } from '../text/unfence.ts';
import { findWords, type Word } from '../text/words.ts';

/** A sentence without its markup. Its `origin` and `range` are in the whole text, and its words in its own. */
export interface ProseSentence extends Traced {
  range: Range;
  words: ProseWord[];
}

export interface ProseWord extends Word {
  /** Where it stands in the whole text. */
  place: Range;
  quoted: boolean;
  /** How many more times the text has this content word. */
  repeats: number;
}

/** A longer sentence is read in parts, so that it fits the model and costs no more than its length. */
const PART = /\S(?:.{0,598}\S(?!\S)|.{0,599})/gsu;
/** Fewer words between quotation marks, with no speaker, are the author's own sneer. */
const SHORTEST_SPEECH = 4;

/** Every sentence that a reader sees, claim or not: questions, exclamations and headings can manipulate too. */
export function readProse(text: string, language: string): ProseSentence[] {
  const body = unfence(text);
  const source = sliceOf(text, body);
  const sentences: ProseSentence[] = [];
  const stack: [Nodes, inQuote: boolean][] = [[parseMarkdown(source).root, false]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, inQuote] = next;
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableCell') read(node, inQuote);
    else if ('children' in node) {
      for (const child of node.children.toReversed()) stack.push([child, inQuote || node.type === 'blockquote']);
    }
  }
  const content = sentences.flatMap(({ words }) => words.filter((word) => word.content));
  for (const same of groupBy(content, ({ term }) => term).values()) {
    for (const word of same) word.repeats = same.length - 1;
  }
  return sentences;

  function read(node: Parents, inQuote: boolean): void {
    const pieces = splitPieces(source, node, language);
    const quoted = findSpeech(pieces[0]?.paragraph ?? { text: '', origin: [] });
    for (const { written } of pieces) {
      for (const { 0: part, index } of written.text.matchAll(PART)) {
        const local = slice(written, index, index + part.length).origin;
        const origin = local.map((place) => body.start + place);
        const words = findWords(part, language).map((word) => ({
          ...word,
          place: placeOf({ origin }, word),
          quoted: inQuote || quoted.has(local[word.start] ?? -1),
          repeats: 0,
        }));
        const range = placeOf({ origin }, { start: 0, end: part.length });
        if (words.length) sentences.push({ text: part, origin, range, words });
      }
    }
  }
}

/** The places of the paragraph's quoted speech. */
function findSpeech({ text, origin }: Traced): Set<number> {
  const quotations: Range[] = findQuotations(text).filter(
    (quotation) => quotation.attribution || countWords(sliceOf(text, quotation)) >= SHORTEST_SPEECH,
  );
  // A quotation of several paragraphs opens each and closes only the last.
  for (const { 0: line, index } of text.matchAll(/^["“«][^"“”«»]+?(?=\n["“«]|$(?!\n))/gm)) {
    quotations.push({ start: index, end: index + line.length });
  }
  return new Set(quotations.flatMap(({ start, end }) => origin.slice(start, end)));
}
