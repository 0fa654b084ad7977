import { findWords } from '../text/words.ts';

const MAX_PARTS = 6;

/** Whether the parts are made of the statement's own content words, each in its order, and together hold them all. */
export function isFaithfulSplit(statement: string, parts: string[], language: string): boolean {
  if (parts.length < 2 || parts.length > MAX_PARTS) return false;
  const termsOf = (text: string) => findWords(text, language).flatMap(({ term, content }) => (content ? term : []));
  const whole = termsOf(statement);
  const split = parts.map(termsOf);
  const held = new Set(split.flat());
  const isShorter = (part: string) => part.length < statement.length;
  return (
    parts.every(isShorter) &&
    split.every((terms) => terms.length > 1 && isSubsequence(terms, whole)) &&
    whole.every((term) => held.has(term))
  );
}

function isSubsequence(terms: string[], whole: string[]): boolean {
  return whole.reduce((matched, term) => matched + Number(term === terms[matched]), 0) === terms.length;
}
