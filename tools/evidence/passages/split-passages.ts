import { FactmendError } from '../../../domain/errors.ts';
import type { Passage, SourceDocument } from '../../../domain/evidence.ts';
import { moved } from '../../text/ranges.ts';
import { decodeHtml, isHtml } from './decode-html.ts';
import { locate, type Piece } from './piece.ts';
import { readJson } from './read-json.ts';
import { readLines } from './read-lines.ts';

/** An object or array that starts a line and ends on it, or is indented over several. */
const EMBEDDED_JSON = /^(?:\{"|\{ |\[[{["]).*|^[{[]\r?\n(?:[ \t].*\r?\n){1,2000}[}\]]/gm;

/** Far more than the longest text holds of sentences; each takes a kilobyte once it is indexed. */
const MAX_PASSAGES = 1_000_000;

/** Splits prose, Markdown, HTML, JSON, JSON Lines or delimited rows into passages of about a sentence. */
export const splitPassages = (document: SourceDocument, language: string) => [...eachPassage(document, language)];

export function* eachPassage({ origin, text }: SourceDocument, language: string): Generator<Passage> {
  let position = 0;
  for (const piece of readJson(text, language) ?? readMixed(text, language)) {
    if (piece.text === '') continue;
    if (position === MAX_PASSAGES)
      throw new FactmendError('too-large', `A source holds over ${MAX_PASSAGES} sentences, rows or fields. Split it.`);
    const quote = text.slice(piece.start, piece.end);
    yield { origin, language, position: position++, quote, text: piece.text, heading: piece.heading };
  }
}

/** Reads JSON Lines, and JSON pasted into a text, as records, and what lies between them as text. */
function* readMixed(text: string, language: string): Generator<Piece> {
  let from = 0;
  let count = 0;
  for (const { 0: json, index } of text.matchAll(EMBEDDED_JSON)) {
    const pieces = readJson(json, language, `record ${count + 1}`);
    if (!pieces) continue;
    yield* shift(readText(text.slice(from, index), language), from);
    yield* shift(pieces, index);
    from = index + json.length;
    count++;
  }
  yield* shift(readText(text.slice(from), language), from);
}

function* readText(text: string, language: string): Generator<Piece> {
  if (!isHtml(text)) return yield* readLines(text, language);
  const decoded = decodeHtml(text);
  for (const piece of readLines(decoded.text, language)) yield locate(piece, decoded);
}

function* shift(pieces: Iterable<Piece>, by: number): Generator<Piece> {
  for (const piece of pieces) yield moved(piece, by);
}
