import type { Passage } from '../../domain/evidence.ts';
import type { Range } from '../../domain/text.ts';
import { contextOf } from '../evidence/passage-index.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { findNames } from '../text/find-names.ts';
import { isCommonOpener, wordSet } from '../text/lexicon.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { AUXILIARY } from '../text/sentence-shape.ts';
import { readVerb } from '../text/verbs.ts';
import { findTerms, findWords, type Word } from '../text/words.ts';

/** What a sentence speaks of, as against what it says of that. Outside English only names and years are known. */
export interface Scope {
  language: string;
  /** The terms of its own words. */
  words: string[];
  /** Those, and the terms of its title, heading or question. */
  terms: Set<string>;
  /** "Sale items" in "Sale items can be returned". Empty for a pronoun. */
  subject: string[];
  /** Whom or where it is said to hold for: "for members", "to Alaska". */
  limits: string[];
  /** Those of the subject and the limits that are names. */
  names: string[];
  years: string[];
  /** Its values other than dates. */
  figures: Quantity[];
  /** It says "all", "standard" or the like. */
  isUniversal: boolean;
  /** Its subject is one thing, which more words describe and do not narrow: "the festival". */
  isDefinite: boolean;
  tense: 'past' | 'present' | undefined;
  /** It opens with the time that it speaks of: "In 2019, …". */
  isDated: boolean;
}

type Token = Word & { word: string };

const AUXILIARIES = wordSet(`${AUXILIARY.replaceAll('|', ' ')} cannot don doesn isn aren re`);
const UNIVERSAL = wordSet(
  'all any every most standard regular normal general generally normally usual usually default',
);
/** They say that a rule is in force, and not whom it is for. */
const CURRENT = wordSet('new current latest updated revised only');
/** Up to five words before a comma: "From March, a day pass costs …". */
const LEAD_IN = /^(?:[^\s,]+ ){0,4}[^\s,]+, (?=[^,]*$)/;
const PLACING = wordSet('at in on to');

const scopes = new WeakMap<Passage, Scope>();

/** `language` is the claim's, so that the terms of the two compare. */
export function scopeOf(passage: Passage, language: string): Scope {
  const known = scopes.get(passage);
  const scope = known?.language === language ? known : readScope(passage.text, language, contextOf(passage).join(' '));
  scopes.set(passage, scope);
  return scope;
}

export function readScope(text: string, language: string, context = ''): Scope {
  const values = findQuantities(text, language);
  const tokens = findWords(text, language).map((word) => ({ ...word, word: sliceOf(text, word).toLowerCase() }));
  const isIn = (ranges: Range[]) => (token: Range) => ranges.some((range) => overlaps(range, token));
  const terms = findTerms(`${text} ${context}`, language);
  const years = tokens.filter(isIn(values.flatMap(({ year }) => year ?? [])));
  const figures = values.filter(({ kind }) => kind !== 'date');
  const common = { language, words: [...findTerms(text, language)], terms, figures, years: termsOf(years) };
  const names = findNames(text, language);
  if (language !== 'en') {
    const limits = termsOf(tokens.filter((token) => token.start > 0 && token.content && isIn(names)(token)));
    const unknown = { isUniversal: false, isDefinite: false, tense: undefined, isDated: false };
    return { ...common, ...unknown, subject: [], limits, names: limits };
  }

  // A capital shows a name only if it does not merely open the sentence.
  const isName = isIn(names.filter((name) => name.start > 0 || /.[\p{Lu}\d]/u.test(sliceOf(text, name))));
  const isValue = (token: Token) => isIn(values)(token) && !isName(token);
  const isTelling = (token: Token) =>
    token.content &&
    !isValue(token) &&
    (isName(token) || !(isCommonOpener(token.word, 'en') || UNIVERSAL.has(token.word) || CURRENT.has(token.word)));
  const runFrom = (at: number) => {
    const rest = tokens.slice(/^(?:an?|the|your|our)$/.test(tokens[at]?.word ?? '') ? at + 1 : at);
    const end = rest.findIndex((token, index) => {
      const isParted = index > 0 && /[,;:]/.test(text.slice(rest[index - 1]?.end, token.start));
      return isParted || !isTelling(token) || token === verb;
    });
    return end < 0 ? rest : rest.slice(0, end);
  };

  const isDated = !!years[0] && /^(?:back )?(?:in|during|until|before)\b/i.test(text) && tokens.indexOf(years[0]) < 5;
  const from = LEAD_IN.exec(text)?.[0].length ?? (isDated ? (years[0]?.end ?? 0) : 0);
  const clause = tokens.filter(({ start }) => start >= from);
  const verb = findVerb(clause, isValue);
  const lead = clause.filter(({ end }) => end <= (verb?.start ?? 0));
  const subject = lead.filter(isTelling);
  const limits = tokens.flatMap(({ word }, at) => {
    if (word === 'for') return runFrom(at + 1);
    return PLACING.has(word) ? runFrom(at + 1).filter(isName) : [];
  });
  // In "You can return sale items", the object is what the rule is for.
  const action = tokens.findIndex((token) => token.start >= (verb?.start ?? 0) && token.content);
  const object = subject.length || !verb ? [] : runFrom(action + 1);
  return {
    ...common,
    subject: termsOf(subject),
    limits: termsOf([...limits, ...object]),
    names: termsOf([...subject, ...limits].filter(isName)),
    isUniversal: tokens.some(({ word }) => UNIVERSAL.has(word)),
    isDefinite: lead[0]?.word === 'the' || (subject.length > 0 && subject.every(isName)),
    tense: verb && tenseOf(verb.word, isDated),
    isDated,
  };
}

/**
 * The main verb, taken to be the last before the first value. A part-of-speech tagger reads the terse sentences of
 * price lists worse: it takes "cost" for a noun, and "passes" in "Day passes cost €12" for the verb.
 */
function findVerb(clause: Token[], isValue: (token: Token) => boolean): Token | undefined {
  const first = clause.findIndex(({ content }) => content);
  const end = clause.findIndex((token, at) => at > first && isValue(token));
  const head = clause.slice(0, end < 0 ? undefined : end);
  const later = head.slice(first + 1);
  const isVerb = (token?: Token) => !!token && (!!readVerb(token.word) || /..ed$/.test(token.word));
  return (
    head.findLast(({ word }, at) => at > 0 && AUXILIARIES.has(word)) ??
    later.find((token, at) => isVerb(token) && !isVerb(later[at + 1])) ??
    head.findLast(({ content }) => content)
  );
}

/** "Cost" and "put" are past only after a time that is. */
function tenseOf(verb: string, isDated: boolean): Scope['tense'] {
  const forms = readVerb(verb)?.forms ?? [];
  const isPast = /^(?:was|were|could|.+ed)$/.test(verb) || forms.includes('past');
  return isPast && (isDated || !forms.includes('base')) ? 'past' : 'present';
}

function termsOf(words: Word[]): string[] {
  return [...new Set(words.map(({ term }) => term))];
}
