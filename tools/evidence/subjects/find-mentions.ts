import type { Range } from '../../../domain/text.ts';
import { findNames } from '../../text/find-names.ts';
import { overlaps, sliceOf } from '../../text/ranges.ts';
import { findTerms, findWords } from '../../text/words.ts';
import { type Article, fullNameOf, placesOf, spell } from './read-articles.ts';

/** Words of a text that may mean what an article is about. */
export interface Mention extends Range {
  article: Article;
  /** The same for every mention in the same words. */
  key: string;
  /** By its name or an alias, and not by a part of one, such as a surname. */
  isWhole: boolean;
}

/** In the order of the text. */
export function findMentions(text: string, articles: Article[], language: string): Mention[] {
  const words = findWords(text, language);
  const spelled = spell(text, language);
  // People ask in lower case, and Chinese has no other.
  const isCased = /.\p{Lu}/u.test(text) || /^\p{Lu}.*[.!]$/u.test(text);
  const names = findNames(text, language);
  const mention = (article: Article, { start, end }: Range, isWhole: boolean) => {
    return { article, start, end, isWhole, key: spell(text.slice(start, end), language).join(' ') };
  };

  const all = articles.flatMap((article) => {
    const isMeant = (range: Range) => {
      const written = sliceOf(text, range);
      // "Life" is a magazine, and "life" is not.
      const around = names.find((name) => overlaps(name, range));
      if (isCased && article.isEntity && !around && !/.\p{Lu}/u.test(written)) return false;
      if (!around || (around.start >= range.start && around.end <= range.end)) return true;
      // "President Jimmy Carter" and "Prince Hamlet" are the same thing, and "Munich Olympics" or "Don Hall" another.
      const isSame =
        (!!article.pronoun || around.end === range.end) &&
        isWithin(findTerms(sliceOf(text, around), language), article.terms);
      return article.isEntity && (written.includes(' ') || isSame);
    };
    const whole = article.spellings
      .flatMap((spelling) =>
        words.flatMap(({ start }, at) => {
          const run = words.slice(at, at + spelling.length);
          const isSpelled = spelling.every((term, index) => spelled[at + index] === term);
          return isSpelled && run.some(({ content }) => content) ? { start, end: run.at(-1)?.end ?? start } : [];
        }),
      )
      .filter(isMeant);
    const parts = names.filter(
      (name) => !whole.some((range) => overlaps(range, name)) && isShortFor(sliceOf(text, name), article, language),
    );
    return [
      ...whole.map((range) => mention(article, range, true)),
      ...parts.map((name) => mention(article, name, false)),
    ];
  });
  // "York" in "New York".
  const isInside = (a: Range, b: Range) => b.start <= a.start && a.end <= b.end && a.end - a.start < b.end - b.start;
  return all.filter((one) => !all.some((other) => isInside(one, other))).sort((a, b) => a.start - b.start);
}

/** A person's surname, with or without other names of theirs, or the part of a title that its article goes by. */
function isShortFor(name: string, article: Article, language: string): boolean {
  const terms = spell(name, language);
  const [title = []] = article.spellings;
  if (!terms.some((term) => title.includes(term))) return false;
  const known = new Set([...title, ...spell(fullNameOf(article), language)]);
  if (!article.isEntity || !isWithin(terms, known)) return false;
  if (article.pronoun && terms.at(-1) === title.at(-1)) return true;
  if (terms.length > 1 && terms.length === title.length - 1) return title.join().includes(terms.join());
  const { text } = article;
  const opensClause = (at: number) => /(?:^|\n|\d, )(?:[Tt]he )?$/.test(text.slice(Math.max(0, at - 8), at));
  return placesOf(name, text).some((at) => opensClause(at) && /^(?: \p{Ll}|['’])/u.test(text.slice(at + name.length)));
}

function isWithin(terms: Iterable<string>, all: Set<string>): boolean {
  return [...terms].every((term) => all.has(term));
}
