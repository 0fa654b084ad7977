import { groupBy } from '../../lists/group-by.ts';
import { findTerms } from '../../text/words.ts';
import type { Mention } from './find-mentions.ts';
import type { Article } from './read-articles.ts';

/** A text of the query, with what it mentions. */
export interface Part {
  text: string;
  mentions: Mention[];
}

/** What each clue counts for, beside the 1 of a word that only one of the namesakes has. */
const WEIGHT = { context: 1.5, qualifier: 3, fullName: 6, plainTitle: 1, part: -3 };
const CLEAR_LEAD = 1;

/**
 * For each name that the parts mention, the articles that it may mean: one, or several when the clues do not decide.
 * The statement is the first part.
 */
export function tellNamesakes(parts: Part[], language: string): Map<string, Article[]> {
  const mentions = parts.flatMap((part) => part.mentions);
  const weights = new Map<string, number>();
  for (const [at, { text }] of parts.entries()) {
    // A wrong number may well be right for the namesake.
    for (const term of findTerms(text, language))
      if (at || !/^\d/.test(term)) weights.set(term, at ? WEIGHT.context : 1);
  }

  const choose = (key: string, alike: Mention[]) => {
    const rivals = [...new Set(alike.map(({ article }) => article))];
    const clues = [...weights].filter(([term]) => !findTerms(key, language).has(term));
    const isPlain = ({ article, isWhole }: Mention) => isWhole && !article.qualifiers.length;
    const fitOf = (article: Article) => {
      const isWhole = alike.some((one) => one.article === article && one.isWhole);
      const fuller = parts.findIndex((part) =>
        part.mentions.some((one) => one.article === article && one.key.length > key.length),
      );
      const shared = clues.map(([term, weight]) => {
        const holders = rivals.filter(({ terms }) => terms.has(term));
        const isQualifier = article.qualifiers.includes(term);
        return holders.includes(article) ? weight / holders.length + (isQualifier ? WEIGHT.qualifier : 0) : 0;
      });
      return (
        shared.reduce((a, b) => a + b, 0) +
        (fuller < 0 ? 0 : WEIGHT.fullName * (1 + 1 / Math.max(1, fuller))) +
        (alike.some((one) => one.article === article && isPlain(one)) ? WEIGHT.plainTitle : 0) +
        (!isWhole && alike.some(isPlain) ? WEIGHT.part : 0)
      );
    };
    const fits = rivals.map(fitOf);
    return rivals.filter((_, at) => Math.max(...fits) - (fits[at] as number) < CLEAR_LEAD);
  };
  return new Map([...groupBy(mentions, ({ key }) => key)].map(([key, alike]) => [key, choose(key, alike)]));
}
