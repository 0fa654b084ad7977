import type { Heading, Nodes, Paragraph } from 'mdast';
import type { Sentence } from '../../domain/text.ts';
import { answerQuestion } from './answer-question.ts';
import { dropFrames } from './drop-frames.ts';
import { dropNonClaims } from './drop-non-claims.ts';
import { isCredit } from './is-credit.ts';
import { definesFootnote, endsInColon, parseMarkdown, rangeOf } from './parse-markdown.ts';
import { claimOfLeadIn, labelsReferences, namesWork, subjectOf } from './read-lead-in.ts';
import { readTable } from './read-table.ts';
import { afterSentence, type Reading, topicsOf, underHeading } from './reading.ts';
import { resolvePronoun } from './resolve-pronoun.ts';
import { countWords, isAssertion, isFullSentence, isQuestion, withoutNumbering } from './sentence-shape.ts';
import { bareLinks, type Piece, splitPieces } from './split-pieces.ts';
import { join, slice, type Traced } from './traced-text.ts';

export { type Reading, startReading } from './reading.ts';

/** A paragraph that is all bold is a heading below the six real levels. */
const BOLD_DEPTH = 7;

const CLAIM_AFTER_TITLE = /(?:: | \(| [–—-] ).*\d.*/;

/** A sentence with the words as they were written, which the exact checks need. */
export interface ReadSentence extends Sentence, Pick<Piece, 'written' | 'paragraph'> {
  block: string;
  /** As in `Reading`. */
  leadIn: string | undefined;
  /** It claims nothing, and is given only for its links: a question, a lead-in, a reference or a bare address. */
  isAside: boolean;
}

/** One call's working state. */
interface Pass {
  block: string;
  reading: Reading;
  sentences: ReadSentence[];
}

/** The sentences of one block that could be claims, and the state in which to read the next block. */
export function readBlock(block: string, reading: Reading): { sentences: ReadSentence[]; reading: Reading } {
  if (reading.fiction) return { sentences: [], reading };
  const pass: Pass = { block, reading, sentences: [] };
  readChildren(
    pass,
    parseMarkdown(block).root.children,
    reading.headings.at(-1)?.text ?? reading.asked[0] ?? '',
    false,
  );
  const { released = 0 } = reading;
  const isNew = ({ range, origin }: Sentence) => range.start >= released || origin.some((at) => at >= released);
  return { sentences: pass.sentences.filter(isNew), reading: pass.reading };
}

/** `outer` is what a fragment here is about, unless a lead-in says better. */
function readChildren(pass: Pass, nodes: Nodes[], outer: string, inItem: boolean): void {
  let subject = outer;
  for (const [index, node] of nodes.entries()) {
    const opensItem = inItem && index === 0;
    if (!opensItem && isIndentedCode(pass.block, node)) continue;
    if (node.type === 'heading' || (node.type === 'paragraph' && !inItem && isBoldHeading(pass, node))) {
      subject = readHeading(pass, node) || outer;
    } else if (node.type === 'paragraph' && inItem && labelsReferences(outer)) {
      const [entry] = piecesOf(pass, node, true);
      if (entry && (entry.links.length || namesWork(entry.text))) emitAside(pass, 'item', entry);
      else readParagraph(pass, node, 'item', '', false);
    } else if (node.type === 'paragraph') {
      const labelsList = opensItem && nodes[1]?.type === 'list';
      subject = readParagraph(pass, node, inItem ? 'item' : 'prose', opensItem ? outer : '', labelsList) || subject;
    } else if (node.type === 'blockquote') {
      readChildren(pass, node.children, subject, inItem);
    } else if (node.type === 'list') {
      for (const item of node.children) {
        pass.reading = { ...pass.reading, referent: undefined };
        readChildren(pass, item.children, subject, true);
      }
      pass.reading = { ...pass.reading, referent: undefined };
    } else if (node.type === 'table') {
      for (const [label, piece] of readTable(pass.block, node, subject, pass.reading.language))
        if (!isQuestion(piece.text)) emit(pass, 'cell', piece, labelled(label, piece));
      pass.reading = { ...pass.reading, question: undefined, referent: undefined };
    }
  }
}

function readHeading(pass: Pass, node: Heading | Paragraph): string {
  const [piece] = splitPieces(pass.block, node, pass.reading.language, true);
  if (!piece) return '';
  const words = slice(piece, piece.text.length - withoutNumbering(piece.text).length);
  const asserts = isAssertion(piece.text) && (!endsInColon(piece.text) || claimOfLeadIn(piece));
  // What stands under a heading does not repeat its claim: one error in it would make all of that look false.
  const subject = isQuestion(piece.text)
    ? ''
    : subjectOf(asserts ? words.text.replace(CLAIM_AFTER_TITLE, '') : piece.text);
  const depth = node.type === 'heading' ? node.depth : BOLD_DEPTH;
  if (asserts) emit(pass, 'heading', piece, words);
  pass.reading = underHeading(pass.reading, depth, subject);
  if (isQuestion(piece.text)) pass.reading = { ...pass.reading, question: words.text };
  return subject;
}

/** Gives the subject of the list that follows, if the paragraph leads into one. */
function readParagraph(
  pass: Pass,
  node: Paragraph,
  kind: Sentence['kind'],
  outer: string,
  labelsList: boolean,
): string {
  const pieces = dropNonClaims(piecesOf(pass, node));
  const isNote = definesFootnote(pass.block, rangeOf(node).start);
  let subject = '';
  for (const [index, piece] of pieces.entries()) {
    const isCode = kind === 'prose' && !pass.reading.question && !/[\p{L}\p{N}]/u.test(piece.written.text);
    if (
      !piece.written.text ||
      isCode ||
      (kind === 'prose' && credits(pass, piece)) ||
      (isNote && namesWork(piece.text))
    ) {
      emitAside(pass, kind, piece);
      continue;
    }
    const { question, referent, language } = pass.reading;
    const plain = dropFrames(piece);
    const statement = resolvePronoun(plain, referent);
    const leadsIn = endsInColon(piece.text) || (labelsList && pieces.length === 1 && !isFullSentence(piece.text));
    const reply = question && kind === 'prose' && !leadsIn && answerBare(question, piece, plain, language);

    if (leadsIn) {
      const claim = claimOfLeadIn(statement);
      if (claim) emit(pass, kind, piece, claim);
      else emitAside(pass, kind, piece);
      // Items do not repeat a claim: one error in it would make them all look false.
      subject = claim && countWords(claim.text) > 5 ? '' : subjectOf(statement.text);
      pass.reading = { ...afterSentence(pass.reading, plain.text), question: claim ? undefined : question };
      continue;
    }
    if (!isQuestion(piece.text) && !(labelsReferences(subject) && (piece.citations.length || piece.links.length))) {
      const label = index === 0 ? outer : subject;
      emit(pass, kind, piece, reply || (isFullSentence(plain.text) ? statement : labelled(label, statement)));
    } else {
      emitAside(pass, kind, piece);
    }
    pass.reading = afterSentence(pass.reading, plain.text);
    if (reply) pass.reading = { ...pass.reading, question: undefined, referent: undefined };
  }
  const last = pieces.at(-1)?.text ?? '';
  pass.reading = { ...pass.reading, leadIn: endsInColon(last) ? last : undefined };
  return subject;
}

/** After a question, "By Jane Austen" is the answer. */
function credits({ block, reading }: Pass, { text, range }: Piece): boolean {
  // A copyright sign is dropped like an emoji, and so stands before the piece.
  const source = block.slice(Math.max(0, range.start - 2), range.end).trimStart();
  return !reading.question && !reading.asked.length && isCredit(text, source);
}

function piecesOf({ block, reading }: Pass, node: Paragraph, whole = false): Piece[] {
  const pieces = splitPieces(block, node, reading.language, whole);
  return pieces.length ? pieces : bareLinks(block, node);
}

/** "Yes, it is." needs its "Yes"; "According to the passage, 1901." must lose its frame. */
function answerBare(question: string, written: Traced, plain: Traced, language: string): Traced | undefined {
  return answerQuestion(question, written, language) ?? answerQuestion(question, plain, language);
}

function labelled(label: string, words: Traced): Traced {
  return label && !words.text.includes(label) ? join([`${label}: `, words]) : words;
}

function emit(pass: Pass, kind: Sentence['kind'], piece: Piece, { text, origin }: Traced, isAside = false): void {
  const { block, reading } = pass;
  const { range, citations, links, written, paragraph } = piece;
  const sentence = { kind, range, statement: text, origin, topics: topicsOf(reading), citations, links };
  pass.sentences.push({ ...sentence, block, written, paragraph, leadIn: reading.leadIn, isAside });
}

function emitAside(pass: Pass, kind: Sentence['kind'], piece: Piece): void {
  if (piece.links.length) emit(pass, kind, piece, piece, true);
}

function isBoldHeading({ block, reading }: Pass, node: Paragraph): boolean {
  const [first, second] = node.children;
  if (first?.type !== 'strong' || (second && !(second.type === 'text' && second.value === ':'))) return false;
  const [piece] = splitPieces(block, node, reading.language, true);
  if (!piece || /[.!。！]$/.test(piece.text) || countWords(piece.text) > 8 || node.children.length > 2) return false;
  return !(reading.question && subjectOf(piece.text) && answerQuestion(reading.question, piece, reading.language));
}

/** Markdown calls all indented text code; here it is code unless it reads as prose. */
function isIndentedCode(block: string, node: Nodes): boolean {
  const { start, end } = rangeOf(node);
  const indent = block.slice(start - (node.position?.start.column ?? 1) + 1, start);
  if ((node.type !== 'paragraph' && node.type !== 'heading') || !/^(?: {4}| {0,3}\t)\s*$/.test(indent)) return false;
  const source = block.slice(start, end).trimEnd();
  if (/^<\w/.test(source)) return false;
  if (/^(?:[#$]|\/\/)|[{};]$/.test(source)) return true;
  if (/[.!?。！？][*_"”)\]\d[ ]{0,12}$/.test(source) && !/\w\.\w+\(/.test(source)) return false;
  return /[={}]|\w\(|^[a-z]/.test(source);
}
