import { ordinalWords, otherNumberWords, spellNumber } from './number-words.ts';
import type { Bound, Unit } from './quantity.ts';
import { Phrases, type Token } from './tokens.ts';
import { CURRENCIES, isIntlUnit, nameUnit, UNITS } from './units.ts';
import { CHINESE } from './vocabularies/chinese.ts';
import { ENGLISH } from './vocabularies/english.ts';
import { FRENCH } from './vocabularies/french.ts';
import { GERMAN } from './vocabularies/german.ts';
import { RUSSIAN } from './vocabularies/russian.ts';
import { SPANISH } from './vocabularies/spanish.ts';
import type { Vocabulary } from './vocabulary.ts';

export type Lexicon = ReturnType<typeof buildLexicon>;

/** A text being read. */
export interface Scan {
  text: string;
  tokens: Token[];
  lexicon: Lexicon;
}

const VOCABULARIES = new Map(
  Object.entries({ en: ENGLISH, ru: RUSSIAN, zh: CHINESE, de: GERMAN, fr: FRENCH, es: SPANISH }),
);
const lexicons = new Map<string, Lexicon>();

/** A language without a vocabulary is read as English, which still finds its digits, symbols and ISO dates. */
export function lexiconFor(tag: string): Lexicon {
  const primary = tag.toLowerCase().split('-')[0] ?? '';
  const language = VOCABULARIES.has(primary) ? primary : 'en';
  const lexicon = lexicons.get(language) ?? buildLexicon(language, VOCABULARIES.get(language) ?? ENGLISH);
  lexicons.set(language, lexicon);
  return lexicon;
}

/** One count of each plural category. */
const COUNTS = [1, 2, 5, 1.5];

function buildLexicon(language: string, words: Vocabulary) {
  const list = (phrases: string) => new Phrases<true>().addAll(phrases, true);
  const numbers = new Phrases<number>();
  for (let n = 0; n < 100; n++) numbers.add(spellNumber(n, language) ?? '', n);
  for (const [word, n] of otherNumberWords(language)) numbers.add(word, n);
  const ordinals = new Phrases<number>();
  for (const [word, n] of ordinalWords(language)) ordinals.add(word, n);
  const calendar = nameCalendar(language);
  return {
    language,
    decimal: (1.5).toLocaleString(language).charAt(1),
    numbers,
    ordinals,
    calendar,
    months: calendarPhrases(calendar.months, language).addAll(language === 'en' ? 'Sept,Sept.' : '', 9, true),
    weekdays: weekdayPhrases(calendar.weekdays, language),
    scales: scalePhrases(language, words),
    units: unitPhrases(language, words),
    before: boundPhrases(words.before),
    after: boundPhrases(words.after),
    beforeDate: boundPhrases({ less: words.earlier, more: words.later }),
    meridiems: new Phrases<number>().addAll(words.am, 0).addAll(words.pm, 12),
    namedHours: new Phrases<number>().addAll(words.noon, 12).addAll(words.midnight, 0),
    to: list(`${words.to},-,--,—,~`),
    and: list(words.and),
    between: list(words.between),
    oclock: list(words.oclock),
    ordinal: list(words.ordinal),
    decade: list(words.decade),
    century: list(words.century),
    beforeChrist: list(words.beforeChrist),
    year: list(words.year),
    half: list(words.half),
    andAHalf: list(words.andAHalf),
  };
}

function boundPhrases(lists: Vocabulary['after']): Phrases<Bound> {
  const phrases = new Phrases<Bound>();
  for (const [bound, list] of Object.entries(lists)) phrases.addAll(list, bound as Bound);
  return phrases;
}

/** Each style of name in calendar order: long and short, and for months both beside a day and alone. */
function nameCalendar(language: string) {
  const name = (type: 'month' | 'weekday', options: Intl.DateTimeFormatOptions) => {
    const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' });
    // 2024 began on a Monday.
    const date = (n: number) => (type === 'month' ? Date.UTC(2024, n, 1) : Date.UTC(2024, 0, n + 1));
    return Array.from(
      { length: type === 'month' ? 12 : 7 },
      (_, n) => format.formatToParts(date(n)).find((part) => part.type === type)?.value ?? '',
    );
  };
  const widths = ['long', 'short'] as const;
  const months = widths.flatMap((month) => [name('month', { month }), name('month', { month, day: 'numeric' })]);
  const weekdays = widths.map((weekday) => name('weekday', { weekday }));
  // Russian says "in March" and "on Friday" in cases that Intl does not give.
  if (language === 'ru') {
    months.push((months[1] ?? []).map((month) => month.replace(/.$/, 'е')));
    weekdays.splice(
      1,
      0,
      (weekdays[0] ?? []).map((day) => day.replace(/а$/, 'у')),
    );
    weekdays.splice(
      2,
      0,
      (weekdays[0] ?? []).map((day) => day.replace(/[ае]$|(?<=[кг])$/, (end) => (end === 'а' ? 'ы' : end ? 'я' : 'а'))),
    );
  }
  // "On Mondays", "les lundis", "montags", "los sábados".
  if (/^(?:en|fr|de|es)$/.test(language)) weekdays.push((weekdays[0] ?? []).map((day) => day.replace(/s?$/, 's')));
  return { months: language === 'zh' ? [] : months, weekdays };
}

function calendarPhrases(styles: string[][], language: string): Phrases<number> {
  const phrases = new Phrases<number>();
  for (const names of styles) {
    names.forEach((name, index) => {
      const bare = name.replace(/\.$/, '');
      const isShort = bare.length < (styles[0]?.[index]?.length ?? 0);
      phrases.addAll(isShort ? `${bare},${bare}.` : bare, index + 1, language === 'en' && /^Ma[ry]/.test(name));
    });
  }
  return phrases;
}

function weekdayPhrases(styles: string[][], language: string): Phrases<number> {
  const phrases = new Phrases<number>();
  for (const names of styles) {
    // Short forms are too often other words: "Sun", "so", "mar".
    const isClear = language === 'zh' || names.every((name) => name.length > 4);
    if (isClear) for (const [index, name] of names.entries()) phrases.add(name, index + 1);
  }
  return phrases;
}

/** The word for `count` thousands, millions and so on. */
export function nameScale(
  factor: number,
  count: number,
  compactDisplay: 'long' | 'short',
  language: string,
): string | undefined {
  const parts = new Intl.NumberFormat(language, {
    notation: 'compact',
    compactDisplay,
    maximumFractionDigits: 3,
  }).formatToParts(count * factor);
  const isWhole = parts.find(({ type }) => type === 'integer')?.value === String(Math.floor(count));
  const names = parts.filter(({ type }) => type === 'compact').map(({ value }) => value);
  return isWhole && names.length ? names.join(' ') : undefined;
}

export const scaleFactors = (language: string) => (language === 'zh' ? [1e4, 1e8, 1e12] : [1e3, 1e6, 1e9, 1e12]);

function scalePhrases(language: string, words: Vocabulary): Phrases<number> {
  const phrases = new Phrases<number>();
  for (const [factor, list] of Object.entries(words.scales)) phrases.addAll(list, Number(factor));
  for (const factor of scaleFactors(language)) {
    for (const count of COUNTS) {
      for (const display of ['long', 'short'] as const) {
        const name = nameScale(factor, count, display, language) ?? '';
        if (name.length > 1 || language === 'zh') phrases.addAll(`${name},${name.replace(/\.$/, '')}`, factor);
      }
    }
  }
  return phrases;
}

/** Abbreviations from `Intl` that are more often something else. */
const MISLEADING = new Set(['in', 'a', 'd', 'j', 'J', 'ac', 'o', 'po', 'л.', 'г.', 'м.']);

function unitPhrases(language: string, words: Vocabulary): Phrases<Unit & { long: boolean }> {
  const phrases = new Phrases<Unit & { long: boolean }>();
  const add = (name: string, unit: Unit, long: boolean) => {
    if (MISLEADING.has(name) || (name === '$' && unit.id !== '$')) return;
    const spellings = `${name},${name.replace(/\.$/, '')}`;
    phrases.addAll(spellings, { ...unit, long }, !long && name.length === 1);
  };
  const addListed = (lists: Record<string, string>, isWanted: (name: string) => boolean) => {
    for (const [id, list] of Object.entries(lists)) {
      const unit = UNITS.get(id);
      for (const name of list.split(','))
        if (unit && isWanted(name)) add(name, unit, /\p{Ll}{4}|^yen|^tons?$/u.test(name) || /\p{sc=Han}/u.test(name));
    }
  };
  const locales = language === 'en' ? ['en', 'en-GB'] : [language];
  for (const unit of UNITS.values()) {
    for (const locale of locales) for (const name of nameUnit(unit, COUNTS, true, locale)) add(name, unit, true);
  }
  addListed(words.units, () => true);
  for (const unit of UNITS.values()) {
    for (const locale of new Set([language, 'en']))
      for (const name of nameUnit(unit, [1, 2], false, locale)) add(name, unit, false);
    if (CURRENCIES.includes(unit.id)) phrases.add(unit.id, { ...unit, long: false }, true);
    else if (!isIntlUnit(unit) && !/^[a-z]{4}|^bp|^t$/.test(unit.id)) add(unit.id, unit, false);
  }
  // Symbols are shared between languages.
  addListed({ ...ENGLISH.units, RUB: '₽' }, (name) => !/\p{Ll}{4}|^(ton|yen|p|pp)$/u.test(name));
  return phrases;
}
