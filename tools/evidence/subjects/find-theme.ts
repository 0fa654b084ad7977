import type { EvidenceQuery } from '../../../domain/evidence.ts';
import { findTerms } from '../../text/words.ts';
import { type Article, sharedWords } from './read-articles.ts';

/** What each clue counts for: mentioning all the topics, having all the statement's words, and so on. */
const WEIGHT = { context: 2, coverage: 2, asked: 1, latest: 1, person: 1 };
const CLEAR_LEAD = 0.5;
const PRONOUN = /^(?:(?:[^,]{1,60}, ){1,2}?|(?:\w+ ){1,3}?)??(?:(he|his)|(she|her)|(its?))\b/i;

/**
 * The articles that the text around a statement is likeliest to be about, best first: one, or more when it is close.
 * Grammar alone would often pick wrongly, but the article on the theme mentions the other topics too.
 */
export function findTheme(
  { statement, topics, language }: EvidenceQuery,
  candidates: Article[],
  namedBy: { asked: Article[]; latest: Article[] },
): Article[] {
  const used = pronounOf(statement, language);
  const terms = [...findTerms(statement, language)];
  const others = topics.map((topic) => [...findTerms(topic, language)]).filter(({ length }) => length > 0);
  const scoreOf = (article: Article) => {
    const mentioned = others.filter((topic) => topic.every((term) => article.terms.has(term)));
    const [best = []] = sharedWords(statement, article, language).values();
    const numbers = terms.filter((term) => /^\d/.test(term) && article.terms.has(term));
    return (
      (WEIGHT.context * mentioned.length) / (others.length || 1) +
      (WEIGHT.coverage * (best.length + numbers.length)) / (terms.length || 1) +
      WEIGHT.asked * Number(namedBy.asked.includes(article)) +
      WEIGHT.latest * Number(namedBy.latest.includes(article)) +
      WEIGHT.person * Number(!!used && article.pronoun === used)
    );
  };
  const scored = candidates
    .filter(({ pronoun }) => !used || !pronoun || pronoun === used)
    .map((article) => ({ article, score: scoreOf(article) }))
    .sort((a, b) => b.score - a.score);
  return scored.filter(({ score }) => (scored[0]?.score ?? 0) - score < CLEAR_LEAD).map(({ article }) => article);
}

/** The pronoun that an English statement opens with, past a lead-in. */
export function pronounOf(statement: string, language: string): 'he' | 'she' | 'it' | undefined {
  const [, he, she, it] = (language === 'en' && PRONOUN.exec(statement)) || [];
  return he ? 'he' : she ? 'she' : it ? 'it' : undefined;
}
