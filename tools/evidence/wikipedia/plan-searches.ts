import type { EvidenceQuery } from '../../../domain/evidence.ts';
import { findTerms } from '../../text/words.ts';
import type { Ranked } from './rank-pages.ts';
import type { Clues } from './read-clues.ts';

export type Search = [kind: 'name' | 'text', words: string[]];

export interface Subject {
  name: string;
  /** The article that has it as a title, if any. */
  title: string | undefined;
  proper: boolean;
}

/** A step is spared when a page on the subject has this share of the statement's terms in a paragraph. */
const SETTLED = [0.6, 0.6, 0.4];
const SPOKEN_TO = 0.5;
/** A page with less of the query's terms than this may be on a namesake. */
const FITTING = 0.25;
/** The first topics are the latest names, and change with each sentence. Those after them last for a section. */
const LATEST = 4;
/** A longer name that is no title is a heading in title case. */
const MAX_NAME_WORDS = 4;

/**
 * Yields rounds of searches for as long as the pages at hand, which `ranked` gives, leave the claim open. A search
 * cannot be batched, so only a claim that opens an answer is searched for by its words. The others make the searches
 * of the question and of names, which many claims share.
 */
export function* planSearches(
  query: EvidenceQuery,
  subjects: Subject[],
  clues: Clues,
  ranked: () => Ranked[],
): Generator<Search[]> {
  const isAsked = (name: string) => (query.question ?? '').toLowerCase().includes(name.toLowerCase());
  const covers = (share = 0) => ranked().some(({ coverage, aboutness }) => aboutness >= 0.5 && coverage >= share);
  const isOpening = query.topics.every(isAsked);
  const leading = isOpening ? subjects : subjects.filter(({ name }) => isAsked(name));

  if (leading.length > 0 || isOpening) {
    // Another page may seem to settle the claim, but the one on its subject is the authority.
    yield byName(leading.slice(0, 2).filter(({ title, proper }) => proper && !title));
    for (const [step, searches] of widen(leading, clues).entries()) {
      if (covers(SETTLED[step]) || (step === 2 && !isOpening)) break;
      yield searches;
    }
  }
  if (!isOpening && !covers(SPOKEN_TO)) yield byName(findUnexplained(query, subjects, clues, ranked()));
}

/**
 * Every engine wants all the words, and any name or number in the statement may be wrong, so a search has few words,
 * and no name is in all of them.
 */
function widen(subjects: Subject[], { names, keywords, questionKeywords }: Clues): Search[][] {
  const proper = subjects.filter((subject) => subject.proper);
  const likeliest = proper.length > 0 ? proper : subjects;
  const [first = '', second = ''] = likeliest.map(({ name }) => name);
  const other = names.filter((name) => name !== first).slice(0, 1);
  const text = (...words: string[]): Search[] => (words.filter(Boolean).length > 1 ? [['text', words]] : []);
  return [
    byName([...likeliest.slice(0, 1), ...proper.filter(({ title }) => !title).slice(0, 3)]),
    [...text(first, second), ...text(first, ...questionKeywords.slice(0, 2))],
    [...text(first, keywords[0] ?? ''), ...text(...other, ...keywords.slice(0, other.length > 0 ? 1 : 2))],
  ];
}

/** Of the claim's first name and those that its section is about, the ones that the pages at hand do not account for. */
function findUnexplained(query: EvidenceQuery, subjects: Subject[], { names }: Clues, ranked: Ranked[]): Subject[] {
  const { statement, topics, language } = query;
  const isEarly = topics.length <= LATEST;
  const standing = isEarly ? topics : topics.slice(LATEST);
  // Any word has a capital at the start of a sentence, so deep in a section such a name must have come before.
  const isSure = (name: string) =>
    name.includes(' ') || !statement.startsWith(name) || topics.some((topic) => topic.includes(name));
  const own = isEarly ? names[0] : names.find(isSure);

  return subjects.filter(({ name, title, proper }) => {
    const isStanding = standing.some((topic) => topic.startsWith(name));
    if (!proper || name.split(' ').length > MAX_NAME_WORDS || (name !== own && !isStanding)) return false;
    if (title) return !ranked.some(({ page, context }) => page.title === title && context >= FITTING);
    // One of a section's first names may well be its subject, whoever else mentions it.
    if (isEarly && isStanding) return true;
    const terms = [...findTerms(name, language)];
    return !ranked.some(({ page }) => page.paragraphs.some((held) => terms.every((term) => held.has(term))));
  });
}

function byName(subjects: Subject[]): Search[] {
  return [...new Set(subjects.map(({ name }) => name))].map((name) => ['name', [name]]);
}
