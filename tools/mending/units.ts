import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { findNames } from '../text/find-names.ts';
import { wordSet } from '../text/lexicon.ts';
import { type Tagged, tagWords } from '../text/tag-words.ts';

/** Words that an edit takes or leaves as a whole: one word, a name, or a quantity. */
export interface Unit extends Range {
  /** In lower case. */
  word: string;
  /** The space and punctuation before it. */
  gap: string;
  /** What it does between phrases, if it is a function word. */
  joint: 'conjunction' | 'opener' | undefined;
  /** Whether it is a date, a weekday or a time. */
  isMoment: boolean;
  /** Of its last word; English only. */
  tag: Tagged['tag'] | undefined;
}

const CONJUNCTIONS = wordSet(
  'and or but nor plus и или а но und oder aber sowie et ou mais y e o u pero 和 及 与 以及 或',
);
/** Prepositions, relative pronouns and subordinators: each opens a phrase that a sentence can often do without. */
const OPENERS: Record<string, ReadonlySet<string>> = {
  en: wordSet(`in on at by for with from to into over under after before during since until through via without within
    near across among around against along alongside despite due according thanks including such like as that which who
    whose where when while whereas although though because so if unless once using except excluding provided`),
  ru: wordSet(
    'в во на с со для из от до по при после за без через благодаря включая где когда который которая которое',
  ),
  de: wordSet(
    'in im an am auf mit für von vom aus bei nach seit zum zur über unter ohne durch dank inklusive samt per',
  ),
  fr: wordSet('à au aux en dans sur avec pour par depuis après avant sans chez grâce via qui où dont ainsi'),
  es: wordSet('a al en con para por desde hasta tras sin sobre entre durante mediante gracias que donde'),
};

const SPACED = /[^\s,;:()—]+(?:[,:]\d[^\s,;:()—]*)*(?<!(?<!\S)[–-])/g;
const UNSPACED = /以及|[和及与或]|(?:(?!以及)[^，、；：（）和及与或])+/g;
const FINAL_STOP = /[.!。！:：]+$/;

/** Cuts a statement into units, leaving out its final stop. */
export function splitUnits(statement: string, language: string): Unit[] {
  const body = statement.replace(FINAL_STOP, '');
  const values = findQuantities(statement, language);
  const ranges = values.flatMap((value, at) => (value.range?.side === 'to' ? { ...value, ...joined(values, at) } : []));
  const wholes = language === 'zh' ? [] : [...values, ...ranges, ...findNames(statement, language)];
  const moments = values.filter(({ kind }) => kind === 'date' || kind === 'weekday' || kind === 'time');
  const tagged = language === 'en' ? tagWords(body) : [];
  const units: Unit[] = [];
  for (const { 0: text, index: start } of body.matchAll(language === 'zh' ? UNSPACED : SPACED)) {
    const [end, word, last] = [start + text.length, text.toLowerCase(), units.at(-1)];
    const tag = tagged.findLast((token) => token.start < end && token.tag !== 'PUNCT')?.tag;
    if (last && wholes.some((whole) => whole.start < last.end && start < whole.end)) {
      Object.assign(last, { end, tag, word: body.slice(last.start, end).toLowerCase(), joint: undefined });
      continue;
    }
    const joint = CONJUNCTIONS.has(word) ? 'conjunction' : OPENERS[language]?.has(word) ? 'opener' : undefined;
    const isMoment = moments.some((moment) => moment.start < end && start < moment.end);
    units.push({ start, end, word, isMoment, gap: body.slice(last?.end ?? 0, start), joint, tag });
  }
  return units;
}

function joined(values: Range[], at: number): Pick<Range, 'start'> {
  return { start: (values[at - 1] ?? (values[at] as Range)).start };
}

export const isSetOff = (unit: Unit | undefined) => !!unit && /\S/.test(unit.gap);
export const followsComma = (unit: Unit | undefined) => !!unit && /^[,，、] ?$/.test(unit.gap);
export const isVerb = (unit: Unit | undefined) => unit?.tag === 'VERB' || unit?.tag === 'AUX';
export const isNoun = (unit: Unit | undefined) => unit?.tag === 'NOUN' || unit?.tag === 'PROPN';
