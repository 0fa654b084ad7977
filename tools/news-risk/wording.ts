import type { Range } from '../../domain/text.ts';

/** A Chinese character, a word, a number or a mark. */
const PIECE = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}])+|\p{N}+|\S/gu;
const LETTERS_IN_GRAM = 4;

export interface Gram extends Range {
  hash: number;
}

/** Each distinct run of up to three pieces, each word as it is cased, and its runs of letters. */
export function findGrams(text: string): Gram[] {
  const pieces = [...text.matchAll(PIECE)];
  const grams = new Map<string, Range>();
  for (const [at, { 0: piece, index: start }] of pieces.entries()) {
    const own = { start, end: start + piece.length };
    let run = '';
    for (const { 0: next, index } of pieces.slice(at, at + 3)) {
      run += ` ${next.toLowerCase()}`;
      grams.set(run, { start, end: index + next.length });
    }
    grams.set(`=${piece}`, own);
    const padded = `<${piece.toLowerCase()}>`;
    for (let from = 0; from + LETTERS_IN_GRAM <= padded.length; from++) {
      grams.set(padded.slice(from, from + LETTERS_IN_GRAM), own);
    }
  }
  return Array.from(grams, ([gram, { start, end }]) => ({ start, end, hash: hashOfGram(gram) }));
}

/** FNV-1a, without its weak lowest bits. */
function hashOfGram(gram: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < gram.length; at++) hash = Math.imul(hash ^ gram.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}
