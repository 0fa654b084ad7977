import { oneLine } from '../../text/one-line.ts';

// A hump between two two-letter syllables, as in WiFi, is spelling and not a word break.
const BREAK =
  /_+|(?<=\p{L})-(?=\p{Ll})|(?<=\p{Ll})(?=\p{Lu})(?!(?<=\p{Lu}\p{Ll})\p{Lu}\p{Ll}(?!\p{Ll}))|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

/** "OutdoorSeating" and "outdoor_seating" give "outdoor seating". A key that is already a word or phrase is kept. */
export function keyToWords(key: string): string {
  const words = key.split(BREAK).filter(Boolean);
  if (words.length < 2 || /\s/.test(key)) return oneLine(key);
  return words.map((word) => (/^\p{Lu}\p{Ll}+$/u.test(word) ? word.toLowerCase() : word)).join(' ');
}
