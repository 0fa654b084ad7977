import { findWords } from './words.ts';

export const AUXILIARY = 'is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|must|may|might';
const FINITE = new RegExp(
  `\\S (?:(?:${AUXILIARY}|cannot|won|ist|sind|hat|wird|est|sont|es|son|está)(?:n?['’]t)? \\S|[a-z]+(?:ed|[^s']s) (?:the|a|an|its|his|her|their|your) )|\\b(?:[Ii]t|[Tt]here|[Yy]ou|[Tt]hey|[Ww]e|I)['’]`,
);

/** Chinese counts as a word for every two characters. */
export function countWords(text: string): number {
  const han = text.match(/\p{sc=Han}/gu)?.length ?? 0;
  return findWords(text, 'und').length - han / 2;
}

export function hasFiniteVerb(text: string): boolean {
  return FINITE.test(text);
}

export function hasNumber(text: string): boolean {
  return /(?<![\p{Lu}\p{Ll}\d])\d/u.test(text);
}

export function isQuestion(text: string): boolean {
  return /[?？][?!)]{0,3}$/.test(text);
}

/** Whether a list item reads as a sentence without its lead-in. A label before it ("Range: …") does not count. */
export function isFullSentence(text: string): boolean {
  const body = text.replace(/^[^:：]{1,60}(?:: |：)/, '');
  const words = countWords(body);
  if (words >= 12 || hasFiniteVerb(body)) return true;
  return words >= 4 && /[.!。！]["”»)]?$/.test(body) && !/^\p{Ll}+ /u.test(body);
}

/** Whether a heading or label says something that could be wrong. */
export function isAssertion(label: string): boolean {
  const asks = /^(?:how|what|why|when|where|who|which)\b/i.test(label);
  return !asks && !isQuestion(label) && (hasNumber(withoutNumbering(label)) || hasFiniteVerb(label.toLowerCase()));
}

/** Drops "2.", "Step 3:" and the like from the start of a heading. */
export function withoutNumbering(label: string): string {
  return label.replace(
    /^(?:\d{1,2}(?:\.\d{1,2})*[.)] |\d(?:\.\d)+ (?=\p{Lu})|(?:step|part|option|method|day|week|phase|tip|section|chapter|example|шаг|schritt|étape|paso) \d{1,2}\b[.:) –—-]*)/iu,
    '',
  );
}
