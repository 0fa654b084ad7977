import { flipNegation } from '../text/flip-negation.ts';
import { oppositesOf, oppositionOf } from '../text/opposites.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { withArticle } from '../text/with-article.ts';
import { findTerms, findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';

/** For suspect English words, their opposites, and the negation of their clause added or taken away. */
export function proposeOpposites({ statement, language, suspects, passages }: Fault): Candidate[] {
  if (language !== 'en') return [];
  const known = new Set(passages.flatMap(({ text }) => findWords(text, language).map(({ term }) => term)));
  const doubted = findWords(statement, language).filter((word) => suspects.some((run) => overlaps(run, word)));
  const opposites = doubted.flatMap(({ start, end }) =>
    oppositesOf(statement.slice(start, end)).flatMap((replacement, rank) => {
      const isAttested = known.has(findWords(replacement, language)[0]?.term ?? '');
      // A comparison can follow from two figures, but any other opposite must be the evidence's own word.
      if (!isAttested && oppositionOf(statement.slice(start, end)) !== 'comparison') return [];
      return { ...withArticle(statement, { start, end, replacement }, language), fit: (isAttested ? 4 : 1) - rank };
    }),
  );
  // "It was not founded in 1932" would be true, and no repair: a negation mends only words that the evidence has.
  const deniable = suspects.filter((run) =>
    [...findTerms(sliceOf(statement, run), language)].every((t) => known.has(t)),
  );
  const flips = deniable.flatMap((run) => flipNegation(statement, run).slice(0, 1));
  return [...opposites, ...flips.map((edit) => ({ ...edit, fit: 1 }))].map((edit) => ({
    ...edit,
    kind: 'words' as const,
  }));
}
