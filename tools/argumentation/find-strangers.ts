import type { EvidenceQuery, Origin, Passage } from '../../domain/evidence.ts';
import { groupBy } from '../learning/scorers/estimate.ts';
import { findNames } from '../text/find-names.ts';

/**
 * Tells the passages of an article on something else than the claim's subject, when the subject's own article is at
 * hand. "The company adopted its name in 1986" reads the same in the article on any company.
 */
export function findStrangers(
  { statement, topics, question = '', language }: EvidenceQuery,
  passages: Passage[],
): (passage: Passage) => boolean {
  const articles = [...groupBy(passages, ({ origin }) => origin)].flatMap(([origin, own]) => {
    const name = nameOf(origin);
    return name && own.some(({ text }) => isUsedAsName(name, text)) ? [{ origin, name }] : [];
  });
  if (articles.length < 2) return () => false;

  const namedIn = (text: string) => articles.filter(({ name }) => mentions(text, name));
  const opensWithName = findNames(statement, language).some(({ start }) => start <= 'The '.length);
  const subjects = opensWithName
    ? namedIn(statement).filter(({ name }) => statement.toLowerCase().indexOf(name.toLowerCase()) <= 'The '.length)
    : namedIn([...topics.slice(0, 3), question].join('\n'));
  const named = [...subjects, ...namedIn(statement)];
  const others = new Set(articles.filter((one) => subjects.length && !named.includes(one)).map(({ origin }) => origin));
  return ({ origin, text }) => others.has(origin) && !subjects.some(({ name }) => mentions(text, name));
}

/** "Nike" for "Nike, Inc.", and "Mercury" for "Mercury (planet)". */
function nameOf({ title = '' }: Origin): string {
  return title.replace(/^The |(?:,| \().*$/g, '');
}

/** A title such as "Prices" names no subject: it has its capital only at the start of a sentence. */
function isUsedAsName(name: string, text: string): boolean {
  const isInside = (at: number) => /[\p{Ll},] $/u.test(text.slice(Math.max(0, at - 2), at));
  const isDefined = (at: number) =>
    /^(?: is an? | was an? | is the | \(|,| \p{Lu})/u.test(text.slice(at + name.length));
  return /^\p{Lu}/u.test(name) && placesOf(name, text).some((at) => isInside(at) || isDefined(at));
}

function mentions(text: string, name: string): boolean {
  return placesOf(name.toLowerCase(), text.toLowerCase()).length > 0;
}

function placesOf(name: string, text: string): number[] {
  const places = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\p{L}\p{N}]/u.test(text.charAt(at - 1) + text.charAt(at + name.length))) places.push(at);
  }
  return places;
}
