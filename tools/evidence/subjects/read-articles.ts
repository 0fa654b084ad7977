import type { Origin, Passage } from '../../../domain/evidence.ts';
import { groupBy } from '../../lists/group-by.ts';
import { sliceOf } from '../../text/ranges.ts';
import { findTerms } from '../../text/words.ts';
import { indexWords } from '../corpus/index-terms.ts';

/** The passages at hand of the documents with one title. */
export interface Article {
  title: string;
  /** "Nike" for "Nike, Inc.", and "Mercury" for "Mercury (planet)". */
  name: string;
  /** The name, the title and each alias, as `spell` gives them. */
  spellings: string[][];
  /** The terms by which the title tells it from its namesakes. */
  qualifiers: string[];
  passages: Passage[];
  text: string;
  terms: Set<string>;
  /** Whether it is about one named thing, as against a price list, a policy or a kind of thing. */
  isEntity: boolean;
  /** Set for a person. English only. */
  pronoun: 'he' | 'she' | undefined;
}

const QUALIFIER = /(?:,| \(|(?<= [IVX]+) of ).*$/;
/** The dates after a person's name. */
const LIFE = /^[^()]{3,80}\((?=.{0,200}?(?:\bborn [^()]{0,40}\d{4}|\d{3}[^()]{0,30}[–-][^()]{0,30}\d{3})[^()]{0,12}\))/;

/** "Tuberculosis (TB)". */
const INITIALS = /^ \((\p{Lu}{2,6})[);,]/u;

const DEFINES = /^(?: \(| — | (?:ist|war|est|es|fue) |[是（])/;

const termsByPassage = new WeakMap<Passage, { language: string; terms: Set<string> }>();

export function readArticles(passages: Passage[], language: string): Article[] {
  return [...groupBy(passages, ({ origin }): Origin | string => origin.title || origin).values()].map((own) => {
    const origins = [...new Set(own.map(({ origin }) => origin))];
    const title = origins[0]?.title ?? '';
    const name = nameOf(title);
    const aliases = origins.flatMap((origin) => origin.aliases ?? []);
    const text = own.map((passage) => passage.text).join('\n');
    const initials = placesOf(name, text).flatMap((at) => INITIALS.exec(text.slice(at + name.length))?.[1] ?? []);
    const pronoun = pronounOf(own);
    return {
      title,
      name,
      spellings: [name, title, ...aliases, ...initials]
        .map((one) => spell(one.replace(/^The (?=\S+ )| \(.*/g, ''), language))
        .filter(({ length }) => length > 0),
      qualifiers: [...findTerms(QUALIFIER.exec(title)?.[0] ?? '', language)],
      passages: own,
      text,
      terms: new Set([...findTerms(title, language), ...own.flatMap((passage) => [...termsOf(passage, language)])]),
      isEntity: !!name && (!!pronoun || isProper(name, text, language)),
      pronoun,
    };
  });
}

/** Those of its text and heading. */
export function termsOf(passage: Passage, language: string): Set<string> {
  const known = termsByPassage.get(passage);
  if (known?.language === language) return known.terms;
  const terms = findTerms(`${passage.heading}\n${passage.text}`, language);
  termsByPassage.set(passage, { language, terms });
  return terms;
}

/** The terms of a statement's words. Numbers are left out, since the passage that refutes one lacks it. */
export function wordsOf(statement: string, language: string): string[] {
  return [...findTerms(statement, language)].filter((term) => !/^\d/.test(term));
}

/** For each passage, the statement's words that it or the article's name has. The passage with the most comes first. */
export function sharedWords(statement: string, { name, passages }: Article, language: string): Map<Passage, string[]> {
  const [words, title] = [wordsOf(statement, language), findTerms(name, language)];
  const shared = passages.map((passage) => {
    return [passage, words.filter((term) => termsOf(passage, language).has(term) || title.has(term))] as const;
  });
  return new Map(shared.sort((a, b) => b[1].length - a[1].length));
}

/** English names do not inflect, and stemming would take "Romans" for "Romanization". */
export function spell(text: string, language: string): string[] {
  const fold = (word: string) => word.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '');
  return indexWords(text, language).map((word) => (language === 'en' ? fold(sliceOf(text, word)) : word.term));
}

/** The whole name with which a life opens: "Victor Gazaway Willis" in the article "Vic Willis". */
export function fullNameOf({ passages, name }: Article): string {
  const surname = name.slice(name.lastIndexOf(' ') + 1);
  return passages.map(({ text }) => LIFE.exec(text)?.[0] ?? '').find((opening) => opening.includes(surname)) ?? '';
}

export function nameOf(title: string): string {
  return title.replace(/^The /, '').replace(QUALIFIER, '');
}

/** The article on swords or on helium also has its name in lower case. */
function isProper(name: string, text: string, language: string): boolean {
  const isDefined =
    language !== 'en' && text.startsWith(name) && DEFINES.test(text.slice(name.length, name.length + 9));
  // In German every noun has a capital.
  if (isDefined || language === 'de') return isDefined;
  const lower = name.toLowerCase();
  const isCommon = placesOf(lower, text).length + placesOf(`${lower}s`, text).length > 0;
  // "FC Bayern Munich" goes by "Bayern Munich".
  const shorter = /^\S+ (\p{Lu}\S* \p{Lu}.*)/u.exec(name)?.[1] ?? name;
  return !isCommon && (isUsedAsName(name, text) || isUsedAsName(shorter, text));
}

/** A title such as "Prices" names no subject: it has its capital only at the start of a sentence. */
export function isUsedAsName(name: string, text: string): boolean {
  const isInside = (at: number) =>
    /(?<!\b(?:[Tt]his|[Oo]ur))(?<=[\p{Ll},]) $/u.test(text.slice(Math.max(0, at - 6), at));
  const isDefined = (at: number) =>
    /^(?: is an? | was an? | is the | \(|,| \p{Lu})/u.test(text.slice(at + name.length, at + name.length + 9));
  return /^[\p{Lu}\d]/u.test(name) && placesOf(name, text).some((at) => isInside(at) || isDefined(at));
}

/** Where `words` stand whole in `text`. */
export function placesOf(words: string, text: string): number[] {
  const places = [];
  for (let at = words ? text.indexOf(words) : -1; at >= 0; at = text.indexOf(words, at + 1)) {
    if (!/[\p{L}\p{N}]/u.test(text.charAt(at - 1) + text.charAt(at + words.length))) places.push(at);
  }
  return places;
}

/** An article on a person says "he" or "she" throughout. One on a film or a war does so now and then. */
function pronounOf(passages: Passage[]): Article['pronoun'] {
  const count = (pattern: RegExp) => passages.filter(({ text }) => pattern.test(text)).length;
  const [he, she, it] = [count(/\b(?:he|his)\b/i), count(/\b(?:she|her)\b/i), count(/\bits?\b/i)];
  const most = Math.max(he, she);
  return most > it && 4 * most >= passages.length ? (he > she ? 'he' : 'she') : undefined;
}
