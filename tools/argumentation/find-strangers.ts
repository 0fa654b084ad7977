import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import { isUsedAsName, nameOf, placesOf } from '../evidence/subjects/read-articles.ts';
import { groupBy } from '../lists/group-by.ts';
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
    const name = nameOf(origin.title ?? '');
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

function mentions(text: string, name: string): boolean {
  return placesOf(name.toLowerCase(), text.toLowerCase()).length > 0;
}
