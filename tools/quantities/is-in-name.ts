import type { Quantity } from './quantity.ts';
import { isEnglishPlural } from './read-noun.ts';

/** A capital in mid-sentence, as in "the Riverton 311" or "at Gate 12", or a word that a line's number follows. */
const NAME_BEFORE = /(?:\p{Ll},? \p{Lu}\p{L}+ |\b(?:[Cc]all|[Dd]ial|[Hh]otline|[Hh]elpline|[Ee]xtension|No\.):? |#)$/u;
const NEAR = 40;

/** Whether a bare number in English names something, as in "the 311 assistant" or "Gate 12", and so counts nothing. */
export function isInName(text: string, { kind, value, start, end, noun, bound, range }: Quantity): boolean {
  if (kind !== 'number' || bound || range || !/^\d+$/.test(text.slice(start, end))) return false;
  if (noun && isEnglishPlural(text.slice(noun.start, noun.end))) return false;
  const before = text.slice(Math.max(0, start - NEAR), start);
  if (NAME_BEFORE.test(before)) return true;
  // More than one of a thing would be plural; "a 12-page report" has its hyphen.
  return (
    !!noun &&
    value !== 1 &&
    text[end] === ' ' &&
    /(?:\b(?:[Tt]he|[Aa]n?|[Oo]ur|[Yy]our)|['’]s) (?:\p{Lu}\p{L}+ )*$/u.test(before)
  );
}
