import type { EvidenceQuery } from '../../../domain/evidence.ts';
import { findNamedSubjects, isInDictionary } from '../../text/find-named-subjects.ts';
import { overlaps, sliceOf } from '../../text/ranges.ts';
import { findMentions, type Mention } from './find-mentions.ts';
import { findTheme, pronounOf } from './find-theme.ts';
import { type Article, placesOf, spell } from './read-articles.ts';
import { type Part, tellNamesakes } from './tell-namesakes.ts';

/** What a claim is about, among the articles at hand. */
export interface Subject {
  /** The names that the statement has as its subject. */
  names: string[];
  /** The articles that those may mean. */
  meant: Article[];
  /** The articles that the text around it may be about, best first. */
  themes: Article[];
  /** Of those two, the ones that it is surely about. */
  own: Article[];
  /** The entities that the statement names, and all that the question names. */
  named: Article[];
  asked: Article[];
  /** All that the question and the topics name. */
  context: Article[];
  /** Other bearers of a name that it or its context uses. */
  namesakes: Article[];
}

const MAX_TEXT = 600;
const MAX_TOPICS = 10;

export function readSubject(query: EvidenceQuery, articles: Article[]): Subject {
  const { statement, question = '', language } = query;
  const topics = query.topics.slice(0, MAX_TOPICS);
  const read = (whole: string): Part => {
    const text = whole.slice(0, MAX_TEXT);
    return { text, mentions: findMentions(text, articles, language) };
  };
  const [said, latest, wanted] = [read(statement), read(topics[0] ?? ''), read(question)];
  const around = [latest, wanted, ...topics.slice(1).map(read)];
  const meanings = tellNamesakes([said, ...around], language);
  const meaningOf = (mentions: Mention[]) => [...new Set(mentions.flatMap(({ key }) => meanings.get(key) ?? []))];
  const all = [said, ...around].flatMap(({ mentions }) => mentions);
  const unambiguous = meaningOf(all.filter(({ key }) => meanings.get(key)?.length === 1));

  const context = meaningOf(around.flatMap(({ mentions }) => mentions));
  const asked = meaningOf(wanted.mentions);
  const themes = findTheme({ ...query, topics }, context, { asked, latest: meaningOf(latest.mentions) });
  const [theme] = themes;

  const ranges = findNamedSubjects(statement, language).filter((range) => {
    const word = sliceOf(statement, range);
    const isTitle = said.mentions.some((one) => overlaps(one, range) && (one.article.isEntity || !one.start));
    if (isTitle || word.includes(' ')) return true;
    // "The Games" names nothing, and outside English no dictionary tells a name from a word that opens the sentence.
    return language === 'en' && (!isInDictionary(word) || (range.start === 0 && topics.includes(word)));
  });
  const names = ranges.map((range) => sliceOf(statement, range));
  const ofSubject = said.mentions.filter((mention) => ranges.some((range) => overlaps(range, mention)));
  const isOpening = ({ start, article }: Mention) => article.isEntity || /^(?:An? )?$/.test(statement.slice(0, start));
  const meant = meaningOf(
    names.length || theme || pronounOf(statement, language) ? ofSubject : said.mentions.filter(isOpening),
  );

  // "Lincoln" in a list of a director's films is not the president.
  const isDoubtful = (article: Article) =>
    !!theme && !context.includes(article) && names.some((name) => has(theme, name)) && !has(article, theme.name);
  const isThemeMeant = names.length
    ? !meant.length && isCalled(theme, names, language)
    : themes.length === 1 && canStandFor(theme as Article, query, latest);
  const own = [...meant.filter((article) => !isDoubtful(article)), ...(isThemeMeant ? themes.slice(0, 1) : [])];

  const named = meaningOf(said.mentions.filter(({ article }) => article.isEntity));
  const strangers = all.filter(
    ({ article }) => article.isEntity && !named.includes(article) && !context.includes(article),
  );
  const namesakes = [...strangers, ...ofSubject].map(({ article }) => article).filter((one) => !meant.includes(one));
  return {
    names,
    meant,
    themes,
    own: own.filter((one) => unambiguous.includes(one)),
    named,
    asked,
    context,
    namesakes,
  };
}

function has({ text }: Article, name: string): boolean {
  return placesOf(name, text).length > 0;
}

/** "Hal" is the Hal Newhouser who was asked about, though his article never calls him so. */
function isCalled(theme: Article | undefined, names: string[], language: string): boolean {
  return spell(names.join(' '), language).some((word) => word.length > 2 && theme?.spellings[0]?.includes(word));
}

/** "She" is no city, and may be the latest subject, of whom there is no article. */
function canStandFor(theme: Article, { statement, language }: EvidenceQuery, latest: Part): boolean {
  const pronoun = pronounOf(statement, language);
  if (!pronoun) return true;
  const isUnknown =
    !!latest.text && !latest.mentions.length && !isInDictionary(latest.text) && !has(theme, latest.text);
  return !isUnknown && pronoun === (theme.pronoun ?? 'it');
}
