import type { EvidenceQuery, Passage } from '../../../domain/evidence.ts';
import { findNamedSubjects, isInDictionary } from '../../text/find-named-subjects.ts';
import { sliceOf } from '../../text/ranges.ts';
import { findTerms } from '../../text/words.ts';
import type { FocusedPassage } from '../focused-passage.ts';
import { pronounOf } from './find-theme.ts';
import { type Article, placesOf, readArticles, sharedWords, wordsOf } from './read-articles.ts';
import { readSubject } from './read-subject.ts';

export interface Standing extends Pick<FocusedPassage, 'isOnSubject' | 'isAside'> {
  /** Its article is on the claim's subject, or on that of the text around it. */
  isCentral: boolean;
  /** Its article is on something that the claim or its context names. */
  isNear: boolean;
}

export interface Sorted {
  /** A passage about an entity that has nothing to do with the claim is not among them. */
  standings: Map<Passage, Standing>;
  /** The name of what the claim is about, when it does not say so itself. */
  referent: string | undefined;
}

/** So many of a claim's words in a passage show that both are about the same thing. */
const TELLING_WORDS = 4;

export function sortBySubject(query: EvidenceQuery, passages: Passage[]): Sorted {
  const { statement, question = '', topics, language } = query;
  const articles = readArticles(passages, language);
  const { names, meant, themes, own, named, asked, context, namesakes } = readSubject(query, articles);
  const pronoun = pronounOf(statement, language);
  // It may stand for someone who has no article.
  const unknown =
    pronoun && !names.length && !themes.length ? topics.slice(0, 1).filter((one) => !isInDictionary(one)) : [];
  const calls = [...names, ...unknown, ...own.map(({ name }) => name)];
  const entities = articles.filter(({ isEntity }) => isEntity);
  const isAnchored = calls.length > 0 || [...meant, ...context].some(({ isEntity }) => isEntity);
  const half = wordsOf(statement, language).length / 2;
  // "The Munich Olympics" is no title, but the article on them says so.
  const phrases = topics.filter(
    (topic) =>
      topic.includes(' ') &&
      question.includes(topic) &&
      !context.some(({ name }) => name.includes(topic) || topic.includes(name)),
  );
  const isCalled = (text: string) => calls.some((name) => placesOf(name, text).length > 0);
  const isSubjectOf = ({ text }: Passage) =>
    findNamedSubjects(text, language).some((one) => isCalled(sliceOf(text, one)));

  function sort(article: Article): [Passage, Standing][] {
    // A namesake has the subject's name in every sentence.
    if (namesakes.includes(article) && !own.includes(article)) return [];
    const isTheme = themes.includes(article);
    const isCentral =
      own.includes(article) || meant.includes(article) || (isTheme && (!own.length || asked.includes(article)));
    const isNear =
      named.includes(article) ||
      context.includes(article) ||
      phrases.some((phrase) => placesOf(phrase, article.text).length > 0);
    const mayBeMeant = isCentral || (!names.length && context.includes(article));
    const isOther = article.isEntity && own.length > 0 && !mayBeMeant;
    const shared = sharedWords(statement, article, language);
    const [best = [], next = []] = shared.values();
    const isSpokenOf = isTheme && !names.length && new Set([...best, ...next]).size >= Math.max(TELLING_WORDS, half);

    /** Undefined for a passage that is no evidence at all. */
    const isOnSubject = (passage: Passage): boolean | undefined => {
      if (own.includes(article) || isSpokenOf) return true;
      const count = shared.get(passage)?.length ?? 0;
      // Where all the documents are on one firm, an answer need not name it.
      if (!isAnchored) return !article.isEntity || (!pronoun && count >= TELLING_WORDS) || entities.length === 1;
      const isStranger = article.isEntity && !isNear;
      if (!meant.includes(article) && isCalled(`${passage.heading}\n${passage.text}`))
        return !isStranger || !own.length || isSubjectOf(passage);
      if (isStranger) return undefined;
      // A policy or a price list may apply to anything.
      if (!isNear) return !own.length || count >= half;
      // The subject may be the wrong name: "Lowell discovered Pluto".
      const isObject =
        named.includes(article) && !meant.includes(article) && (names.length > 0 || !(own.length || pronoun));
      return count >= TELLING_WORDS || (isObject && count >= half && count > findTerms(article.name, language).size);
    };
    return article.passages.flatMap((passage): [Passage, Standing][] => {
      const standing = isOnSubject(passage);
      if (standing === undefined) return [];
      const isAside = isOther && !(isCalled(passage.text) && isSubjectOf(passage));
      return [[passage, { isCentral, isNear, isAside, isOnSubject: standing }]];
    });
  }
  return {
    standings: new Map(articles.flatMap(sort)),
    referent: meant.length ? undefined : (themes[0]?.name ?? unknown[0]),
  };
}
