import { findWords, type Word } from '../../text/words.ts';

export const MAX_NAME_WORDS = 12;

const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** Cutting at five letters leaves the endings of short words: "река" and "реки", "gato" and "gatos". */
const ENDING = /(?<=^.{3,})[aeosаеиоуыьюя]+$/u;
const QUALIFIER = /\s*[(（][^()（）]*[)）]$|, .*$|(?<= [IVX]+) of .*$/;

/** The words of a text in NFKC, with the terms that the index knows them by: stemmed in English, else cut short. */
export function indexWords(text: string, language: string): Word[] {
  const words = findWords(text, language);
  if (language === 'en') return words;
  for (const word of words) {
    // The mark keeps "inter", cut from "international", apart from the English word.
    if (/^\p{L}/u.test(word.term) && !UNSPACED.test(word.term)) word.term = `${word.term.replace(ENDING, '')}_`;
  }
  return words;
}

/** Neighbouring characters of a script without spaces, which stand in for its words. */
export function findPairs(words: Word[]): string[] {
  return words.flatMap((word, at) => {
    const next = words[at + 1];
    return next?.start === word.end && UNSPACED.test(word.term) && UNSPACED.test(next.term)
      ? word.term + next.term
      : [];
  });
}

/** With repeats. */
export function indexTerms(text: string, language: string): string[] {
  const words = indexWords(text.normalize('NFKC'), language);
  return [...words.filter(isIndexed).map(({ term }) => term), ...findPairs(words)];
}

export function isIndexed({ content, term }: Word): boolean {
  return content && term !== '';
}

/** What a title or alias is looked up by, with and without what tells it from namesakes: "(planet)", ", Ohio", "of England". */
export function nameKeys(name: string, language: string): string[] {
  const whole = name.normalize('NFKC');
  return [whole, whole.replace(QUALIFIER, '')]
    .map((spelling) => indexWords(spelling, language))
    .filter((words) => words.length > 0 && words.length <= MAX_NAME_WORDS)
    .map(toKey);
}

export function toKey(words: Word[]): string {
  return words.map(({ term }) => term).join(' ');
}

/** Every chunk has its collection as a term, which no text can produce. */
export function collectionTerm(id: number): string {
  return `_${id}`;
}
