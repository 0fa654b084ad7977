import type { Range } from '../../domain/text.ts';
import { lexiconFor } from '../quantities/lexicon.ts';
import { type Quantity, writtenAmount } from '../quantities/quantity.ts';
import { Phrases, tokenize } from '../quantities/tokens.ts';
import { overlaps } from '../text/ranges.ts';
import { dateOf, toPeriod, weekdayOf } from './calendar.ts';
import { type Chrono, localNoon } from './chrono.ts';

const UNITS = ['day', 'week', 'month', 'year'] as const;

/** So many units from the day of writing. */
export interface Distance {
  unit: (typeof UNITS)[number];
  count: number;
  /** "Last year" is a page of the calendar, whereas "a year ago" is a length of time. */
  isCounted: boolean;
}

/** A weekday's `count` is -1 for "last Friday", 1 for "next Friday", and 0 when it may lie either way. */
export type RelativeDate = Range & (Distance | { unit: 'weekday'; weekday: number; count: number });

/** What stands before and after a count of days to come, beside the one way that `Intl` knows. */
const COUNTDOWN = {
  before: /(?<!\p{L})(?:noch|reste|en|quedan?|faltan?|остал\p{L}+) $|还[有剩]$/iu,
  after: /^ (?:left|remaining|to go|away|from (?:now|today))\b/i,
};
/** "The last week of June", "this morning" in German and "in the morning" in Spanish are none. */
const LOOKS_RELATIVE = /(?<!\p{L})(?:the (?:last|next|past) \p{L}+|(?:am|guten|heute) morgen|(?:la|esta) mañana)$/iu;
/** English names no day that is near without one of these. chrono takes 150 ms over its first text. */
const NEAR_DAY = /day|night|morrow|tmr/i;

/**
 * "Tomorrow", "two weeks ago", "next Friday". `Intl` gives the wording of distances, as chrono lacks the Spanish and
 * Chinese past and takes "for three days" for a date. chrono reads weekdays and looser wordings, such as "tonight".
 */
export function findRelativeDates(text: string, language: string, quantities: Quantity[], chrono: Chrono) {
  const locale = lexiconFor(language).language;
  const found: RelativeDate[] = [];
  for (const date of [
    ...quantities.flatMap((quantity) => readCounted(text, quantity, locale)),
    ...findNamed(text, locale),
    ...findCasual(text, locale, quantities, chrono),
  ]) {
    const isFalse = LOOKS_RELATIVE.test(text.slice(Math.max(0, date.start - 12), date.end));
    if (!isFalse && !found.some((other) => overlaps(other, date))) found.push(date);
  }
  return found.sort((a, b) => a.start - b.start);
}

function readCounted(text: string, quantity: Quantity, locale: string): RelativeDate[] {
  const unit = UNITS.find((id) => id === quantity.unit?.id);
  if (!unit) return [];
  const { start, end } = quantity;
  const [before, after] = [text.slice(Math.max(0, start - 20), start).toLowerCase(), text.slice(end, end + 20)];
  const counted = (sign: number, lead = '', tail = ''): RelativeDate[] => [
    {
      start: start - lead.length,
      end: end + tail.length,
      unit,
      count: sign * writtenAmount(quantity),
      isCounted: true,
    },
  ];
  const { past, future } = wordingsOf(locale);
  for (const [sign, { lead, tail }] of [[-1, past] as const, [1, future] as const]) {
    const isLed = before.endsWith(lead) && !(lead && /\p{L}$/u.test(before.slice(0, -lead.length)));
    if (isLed && after.startsWith(tail)) return counted(sign, lead, tail);
  }
  const [lead, tail] = [COUNTDOWN.before.exec(before)?.[0], COUNTDOWN.after.exec(after)?.[0]];
  return lead || tail ? counted(1, lead, tail) : [];
}

function findNamed(text: string, locale: string): RelativeDate[] {
  const tokens = tokenize(text);
  const { named } = wordingsOf(locale);
  return tokens.flatMap((_, at) => {
    const read = named.read(tokens, at);
    return read ? [{ start: read.start, end: read.end, ...read.value }] : [];
  });
}

function findCasual(text: string, locale: string, quantities: Quantity[], chrono: Chrono): RelativeDate[] {
  if (locale === 'en' && !NEAR_DAY.test(text) && !quantities.some(({ kind }) => kind === 'weekday')) return [];
  const { casual } = locale === 'zh' ? chrono.zh.hans : chrono[locale as 'en'];
  // Only the distance is kept, so any day will do as today.
  const today = toPeriod(2001, 6, 13).first;
  return casual.parse(text, localNoon(dateOf(today))).flatMap(({ index, text: words, start: read }): RelativeDate[] => {
    const range = { start: index, end: index + words.length };
    const inside = quantities.filter((quantity) => overlaps(quantity, range));
    if (inside.some(({ kind }) => kind !== 'time' && kind !== 'weekday')) return [];
    const days = toPeriod(read.get('year') ?? 0, read.get('month') ?? 0, read.get('day') ?? 0).first - today;
    const weekday = inside.find(({ kind }) => kind === 'weekday');
    // A time of day is a value of its own.
    const own = {
      ...range,
      end: inside.find(({ kind, start }) => kind === 'time' && start > index)?.start ?? range.end,
    };
    if (!weekday) {
      const isDay = read.isCertain('day') && Math.abs(days) <= 2 && !read.isCertain('second');
      return isDay ? [{ ...own, unit: 'day', count: days, isCounted: false }] : [];
    }
    // chrono takes a bare weekday for the nearest, so only one that stays on its side from day to day has a direction.
    const sides = [-1, 1].map((step) => {
      const reference = localNoon(dateOf(today + weekday.value - weekdayOf(today) + step));
      return Math.sign((casual.parseDate(words, reference)?.getTime() ?? 0) - reference.getTime());
    });
    const count = sides[0] === sides[1] ? (sides[0] ?? 0) : 0;
    return [{ start: index, end: count ? own.end : weekday.end, unit: 'weekday', weekday: weekday.value, count }];
  });
}

const wordings = new Map<string, ReturnType<typeof listWordings>>();

function wordingsOf(locale: string) {
  const known = wordings.get(locale) ?? listWordings(locale);
  wordings.set(locale, known);
  return known;
}

function listWordings(locale: string) {
  const format = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  const named = new Phrases<Distance>();
  for (const unit of UNITS) {
    for (const count of [-2, -1, 0, 1, 2]) {
      const phrase = format.format(count, unit);
      if (!/\d/.test(phrase)) named.add(phrase, { unit, count, isCounted: false });
    }
  }
  const around = (count: number) => {
    const [, lead = '', tail = ''] = /^(.*)5(?:天| \p{L}+)(.*)$/u.exec(format.format(count, 'day')) ?? [];
    return { lead, tail };
  };
  return { named, past: around(-5), future: around(5) };
}
