import type { Passage } from '../../domain/evidence.ts';
import type { Range } from '../../domain/text.ts';
import { squash } from '../judging/exact/text-index.ts';

/** A record's fields, as a passage writes them: "outdoor seating: no; wi fi: unknown". */
const FLAG = /(?:^|[;.] )([^:;.]{1,40}): (?:yes|no|unknown|none)\b/g;
const JOINED_BEFORE = /\b(?:and|or) (?:(?:an?|the) )?$/;
const JOINED_AFTER = /^(?:, (?:[^\s,]+ ){1,3}(?:and|or) |, (?:[^\s,]+ ){0,2}[^\s,]+, (?:and|or) )/;

/** Whether the words name a field that a record sets to yes, no or nothing. No other words belong in their place. */
export function isField(words: string, passages: Passage[]): boolean {
  const own = squash(words);
  const keys = passages.flatMap(({ text }) => Array.from(text.matchAll(FLAG), ({ 1: key = '' }) => squash(key)));
  return keys.some((key) => key.length > 3 && own.length > 3 && (key.includes(own) || own.includes(key)));
}

/** Whether the words are part of a field's name, or its yes or no, rather than something that the passage says. */
export function isKey(text: string, { start, end }: Range): boolean {
  return (
    /^(?:yes|no|unknown|none)$/.test(text.slice(start, end)) ||
    (text.includes('; ') && /^[\p{Ll} ]{0,30}: /u.test(text.slice(end, end + 40)))
  );
}

/** Whether the words are one of several that "and" or "or" joins. */
export function isListed(text: string, { start, end }: Range): boolean {
  return JOINED_BEFORE.test(text.slice(Math.max(0, start - 12), start)) || JOINED_AFTER.test(text.slice(end, end + 60));
}
