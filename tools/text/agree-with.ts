import type { Range, Replacement } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { writtenAmount } from '../quantities/quantity.ts';
import { applyEdits } from './edits.ts';
import { overlaps, sliceOf } from './ranges.ts';
import { type Tagged, tagWords } from './tag-words.ts';
import { conjugate, readVerb, withoutS } from './verbs.ts';
import { withArticle } from './with-article.ts';
import { withCaseOf } from './with-case-of.ts';

const pairsOf = (table: string) => table.split(/\s+/).map((pair) => pair.split('/'));
/** Singular, then plural. */
const NOUNS = pairsOf(`person/people child/children man/men woman/women foot/feet tooth/teeth mouse/mice life/lives
  knife/knives shelf/shelves half/halves leaf/leaves wife/wives bus/buses movie/movies calorie/calories cookie/cookies
  series/series species/species sheep/sheep fish/fish aircraft/aircraft percent/percent criterion/criteria`);
const WORDS = pairsOf("is/are was/were has/have does/do this/these that/those 's/_are");
const UNSURE_NOUN = /(?:[^s]ses|[iu]s|ves|oes?|fe?|[^aeiou]o|men|man|ics|a|um|on(?<!ion|son|ton|lon))$/;
/** Later words that would have to agree too. */
const FURTHER = /\b(?:which|that|who|each|both|all|they|them|their|it|its|and (?:is|are|was|were|has|have))\b/;

/**
 * Widens the edit of a number so that the article, the counted noun and its verb agree with it: "1 day is" becomes
 * "3 days are". Undefined when words would have to change and their forms are not known, as outside English.
 */
export function agreeWith(statement: string, edit: Replacement, language: string): Replacement | undefined {
  const edited = applyEdits(statement, [edit]);
  const written = { start: edit.start, end: edit.start + edit.replacement.length };
  const [was, is] = [countAt(statement, edit, language), countAt(edited, written, language)];
  if (!was || !is || was.form === is.form || edited[is.end] === '-') return withArticle(statement, edit, language);
  if (language !== 'en') return undefined;

  const agreed = agreeInEnglish(edited, is, is.form !== 'one');
  if (!agreed) return undefined;
  const start = Math.min(written.start, ...agreed.map((one) => one.start));
  const end = Math.max(written.end, ...agreed.map((one) => one.end));
  const result = applyEdits(edited, agreed);
  const rest = edited.length - end;
  const whole = { start, end: statement.length - rest, replacement: result.slice(start, result.length - rest) };
  return withArticle(statement, whole, language);
}

const REACH = 120;

/** The number in a range, if it counts a noun or a unit that is spelled out, with the plural form that it takes. */
function countAt(text: string, range: Range, language: string): (Range & { form: string }) | undefined {
  // "One" is often a pronoun, so it is not always read as a quantity.
  if (/^one$/i.test(sliceOf(text, range))) return { start: range.start, end: range.end, form: 'one' };
  // Asked for each value that might stand here, so a long sentence is not read whole every time.
  const from = Math.max(0, range.start - REACH);
  const near = ' '.repeat(from) + text.slice(from, range.end + REACH);
  const found = findQuantities(near, language).find(({ number }) => number && overlaps(number, range));
  if (!found?.number || (found.kind !== 'number' && !found.unit?.long)) return undefined;
  const form = new Intl.PluralRules(language).select(writtenAmount(found));
  return { start: found.number.start, end: (found.scale ?? found.number).end, form };
}

function agreeInEnglish(text: string, { start: from, end: to }: Range, isPlural: boolean): Replacement[] | undefined {
  const words = tagWords(text).filter((word) => !/^[*_]+$/.test(word.text));
  const left = words.filter(({ end }) => end <= from);
  const right = words.filter(({ start }) => start >= to);
  // "Room 1" and "rated 1" count nothing.
  if (/^\p{Lu}/u.test(left.at(-1)?.text ?? '') && /NOUN|PROPN/.test(left.at(-1)?.tag ?? '')) return [];
  if (right[0]?.text === 'of') return undefined;
  const head = headOf(right);
  const noun = right[head];
  if (!noun) return right[0] && /VERB|AUX/.test(right[0].tag) ? undefined : [];

  const lead = left.findLastIndex(({ tag, text }) => !/DET|ADJ|ADV/.test(tag) && text !== 'following');
  const opener = left[lead];
  const next = right.slice(head + 1).find(({ tag }) => tag !== 'ADV');
  const isInverted = opener?.tag === 'AUX' && /^(?:t?here|below|following)$/i.test(left[lead - 1]?.text ?? '');
  const isSubject = !opener || /^[,:;]$/.test(opener.text) || opener.tag === 'SCONJ';
  const verb = isInverted ? opener : isSubject && next && /VERB|AUX/.test(next.tag) ? next : undefined;
  const rest = text.slice(noun.end).split(/[.;:]/)[0] ?? '';
  const hasFarVerb = isSubject && !verb && right.slice(head + 1).some(({ tag }) => /VERB|AUX/.test(tag));
  const isFarSubject = opener?.tag === 'CCONJ' && /VERB|AUX/.test(next?.tag ?? '');
  const isEquated = opener?.tag === 'AUX' && /^(?:are|were)$/.test(opener.text) && !isInverted;
  if (FURTHER.test(rest) || hasFarVerb || isFarSubject || isEquated) return undefined;

  const determiners = left.slice(lead + 1).filter((word) => /^(?:th(?:is|ese|at|ose)|all|both)$/i.test(word.text));
  const edits = [
    ...determiners.map((word) => inflect(word, formIn(WORDS, word, isPlural))),
    inflect(noun, inflectNoun(noun, isPlural)),
    ...(verb ? [inflect(verb, inflectVerb(verb, isPlural))] : []),
  ];
  return edits.every((edit) => edit !== undefined)
    ? edits
        .filter(({ start, end, replacement }) => replacement !== text.slice(start, end))
        .sort((a, b) => a.start - b.start)
    : undefined;
}

/** The last noun of the phrase that opens the words, or its first plural. */
function headOf(words: Tagged[]): number {
  let head = -1;
  for (const [index, { tag, text }] of words.entries()) {
    const isNoun = tag === 'NOUN' || tag === 'PROPN' || (tag === 'VERB' && !index && !/(?:ed|ing)$/.test(text));
    if (isNoun) head = index;
    if (isNoun ? /[^su]s$/.test(text) : head >= 0 || tag !== 'ADJ') break;
  }
  return head;
}

const inflect = ({ start, end, text }: Tagged, form: string | undefined) =>
  form === undefined ? undefined : { start, end, replacement: withCaseOf(text, form) };

const formIn = (pairs: string[][], { text }: Tagged, isPlural: boolean) =>
  pairs.find((pair) => pair.includes(text.toLowerCase()))?.[Number(isPlural)]?.replace('_', ' ');

function inflectNoun(noun: Tagged, isPlural: boolean): string | undefined {
  const known = formIn(NOUNS, noun, isPlural);
  if (known || UNSURE_NOUN.test(noun.text)) return known;
  return isPlural ? conjugate(withoutS(noun.text)).third : withoutS(noun.text);
}

function inflectVerb(verb: Tagged, isPlural: boolean): string | undefined {
  const known = formIn(WORDS, verb, isPlural);
  if (known || verb.tag === 'AUX' || /(?:ed|ing)$/.test(verb.text)) return known ?? verb.text;
  if (isPlural) return withoutS(verb.text);
  const reading = readVerb(verb.text);
  // "Put" and "cost" could be either tense.
  if (reading?.forms.includes('past')) return reading.forms.includes('base') ? undefined : verb.text;
  return reading && conjugate(reading.base).third;
}
