import type { EvidenceQuery } from '../../../domain/evidence.ts';
import { findNames } from '../../text/find-names.ts';
import { removePrivate } from '../../text/remove-private.ts';
import { findTerms } from '../../text/words.ts';

/** All that a query may tell the wiki, and the terms by which pages are ranked here. */
export interface Clues {
  /** What the claim may be about, likeliest first. Each has its spellings as a title, fullest first. */
  subjects: string[][];
  /** The proper names among the subjects. */
  proper: Set<string>;
  /** The names in the statement, any of which may be wrong. */
  names: string[];
  /** Ordinary words of the statement and of the question, most telling first. */
  keywords: string[];
  questionKeywords: string[];
  statementTerms: Set<string>;
  allTerms: Set<string>;
}

/** Only so much of a text is read for clues. */
const MAX_TEXT = 1000;
const MAX_TITLE = 60;
const MAX_TITLE_WORDS = 7;
const MAX_SUBJECTS = 12;
/** Words of asking, which say nothing about the subject. */
const ASKING = new Set(
  `tell give list write explain describe summarize summarise compare show help know need want please quick short brief
  briefly fact facts something interesting really actually exactly always often called known paragraph sentences`.split(
    /\s+/,
  ),
);
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

export function readClues({ statement, question = '', topics, language }: EvidenceQuery): Clues {
  const said = read(statement, language);
  const asked = read(question, language);
  // A topic may be a fragment of something private that only its sentence gives away.
  const isHidden = (topic: string) =>
    (statement.includes(topic) || question.includes(topic)) && !`${said.text} ${asked.text}`.includes(topic);
  const about = topics
    .slice(0, MAX_SUBJECTS)
    .filter((topic) => !isHidden(topic))
    .map((topic) => read(topic, language))
    .map(({ text, names }) =>
      names.length === 1 && text.startsWith(names[0]?.at(-1) ?? '') ? names : [[text], ...names],
    );

  const shared = asked.phrases.filter((phrase) => said.phrases.includes(phrase));
  const common = (phrases: string[], count: number) => phrases.slice(0, count).map((phrase) => [phrase]);
  const subjects = [
    ...asked.names.slice(0, 2),
    ...said.names.slice(0, 1),
    ...common(asked.names.length === 0 ? [...shared, ...asked.phrases] : shared, 3),
    ...about.slice(0, 1).flat(),
    ...said.names.slice(1, 4),
    ...about.slice(1).flat(),
    ...asked.names.slice(2),
    ...common(said.phrases, asked.names.length + said.names.length + about.length === 0 ? 5 : 1),
  ]
    .map((spellings) => spellings.map(toTitle).filter(isTitle))
    .filter((spellings) => spellings.length > 0);
  const distinct = subjects.filter((one, at) => subjects.findIndex((other) => other.includes(one[0] ?? '')) === at);

  const statementTerms = findTerms(said.text, language);
  const context = findTerms([asked.text, ...distinct.flat()].join(' '), language);
  return {
    subjects: distinct.slice(0, MAX_SUBJECTS),
    proper: new Set([...asked.names, ...said.names, ...about.flat()].map(toName)),
    names: said.names.map(toName).filter(isTitle),
    keywords: said.keywords,
    questionKeywords: asked.keywords,
    statementTerms,
    allTerms: new Set([...statementTerms, ...context]),
  };
}

function read(whole: string, language: string) {
  // The margin lets a secret that straddles the limit be recognised.
  const text = removePrivate(whole.slice(0, MAX_TEXT * 2)).slice(0, MAX_TEXT);
  const ranges = findNames(text, language);
  const words = Array.from(segmenter.segment(text), ({ segment, index }) => ({ word: segment.toLowerCase(), index }))
    .filter(({ word }) => /^(?:[\p{L}\p{M}]{3,}|\p{sc=Han}{2})$/u.test(word) && !ASKING.has(word))
    .filter(({ word }) => findTerms(word, language).size > 0)
    .filter(({ index }) => !ranges.some(({ start, end }) => index >= start && index < end));
  const pairs = words.flatMap(({ word, index }, at) => {
    const next = words[at + 1];
    const gap = next && text.slice(index + word.length, next.index);
    return next && (gap === ' ' || gap === '') ? [word + gap + next.word] : [];
  });
  // Without corpus counts, length is the best guess at how rare a word is.
  const byLength = (list: string[]) => [...new Set(list)].sort((a, b) => b.length - a.length);
  const keywords = byLength(words.map(({ word }) => word));
  return {
    text,
    names: ranges.map(({ start, end }) => spell(text.slice(0, start), text.slice(start, end), text.slice(end))),
    keywords,
    phrases: [...byLength(pairs).slice(0, 1), ...keywords],
  };
}

/** A title may take in what stands beside a name: "The Hague", "1984 Summer Olympics", "Apollo 11", "Six Days' War". */
function spell(before: string, name: string, after: string): string[] {
  const prefix = /(?:^|\s)((?:The|1\d{3}|20\d\d) )$/.exec(before.slice(-6))?.[1];
  const suffix = /^(?: \d{1,4}(?![\d%]|[.,:]\d)|(?:['’]s?|,) \p{Lu}\p{Ll}+)/u.exec(after)?.[0];
  return [...(prefix ? [prefix + name] : []), ...(suffix ? [name + suffix] : []), name];
}

function toName(spellings: string[]): string {
  return toTitle(spellings.at(-1) ?? '');
}

/** Drops what MediaWiki would read as a separator, a namespace, an anchor or an escape. */
function toTitle(text: string): string {
  const title = text
    .replaceAll('’', "'")
    .replace(/[^\p{L}\p{M}\p{N}'&+.,()·-]+/gu, ' ')
    .trim();
  return title.replace(/^./u, (first) => first.toUpperCase());
}

function isTitle(title: string): boolean {
  return (
    /\p{L}/u.test(title) && title.length > 1 && title.length <= MAX_TITLE && title.split(' ').length <= MAX_TITLE_WORDS
  );
}
