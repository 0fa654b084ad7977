import { stemmer } from 'stemmer';
import { deu, eng, fra, rus, spa, zho } from 'stopword';
import type { Range } from '../../domain/text.ts';

export interface Word extends Range {
  /** Folded and stemmed, so that forms of one word compare equal. */
  term: string;
  /** False for a function word. */
  content: boolean;
}

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
// Scripts without spaces are read a character at a time; a number keeps its inner separators.
const WORD = new RegExp(`[${UNSPACED}]|\\p{N}+(?:[.,:]\\p{N}+)*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`, 'gu');

const ENGLISH_EXTRA =
  `its she hers them us so not no will shall may does than when why whom s t d ll re ve m don doesn didn
  isn aren wasn weren hasn haven hadn couldn shouldn wouldn cannot`.split(/\s+/);
const STOP_WORDS = new Map(
  Object.entries({ en: [...eng, ...ENGLISH_EXTRA], de: deu, fr: fra, es: spa, ru: rus, zh: zho }).map(
    ([language, list]) => [language, new Set(list)],
  ),
);

/** Languages without a stemmer here are matched on this many leading letters. */
const PREFIX_LENGTH = 5;

export function findWords(text: string, language: string): Word[] {
  const stopWords = STOP_WORDS.get(language);
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    const lower = word.toLowerCase();
    return { start: index, end: index + word.length, term: toTerm(lower, language), content: !stopWords?.has(lower) };
  });
}

/** The distinct terms of a text's content words. */
export function findTerms(text: string, language: string): Set<string> {
  return new Set(findWords(text, language).flatMap((word) => (word.content ? [word.term] : [])));
}

function toTerm(lower: string, language: string): string {
  if (/^\d/.test(lower)) return lower.replace(/,(?=\d{3})/g, '');
  const folded = /^[a-z]+$/.test(lower) ? lower : lower.normalize('NFKD').replace(/\p{M}/gu, '');
  return language === 'en' ? stemmer(folded) : folded.slice(0, PREFIX_LENGTH);
}
