import { lexiconFor } from '../quantities/lexicon.ts';
import type { Quantity } from '../quantities/quantity.ts';

export const DAY_MS = 86_400_000;
export const DAY_MINUTES = 1440;

/** A day, a month or a year. `first` and `last` are days, counted from 1970 in no particular zone. */
export interface Period {
  first: number;
  last: number;
  unit: 'day' | 'month' | 'year';
}

export const dateOf = (day: number) => new Date(day * DAY_MS);
export const onDay = (day: number): Period => ({ first: day, last: day, unit: 'day' });
/** Monday is 1, as in a `Quantity`. */
export const weekdayOf = (day: number) => dateOf(day).getUTCDay() || 7;

export function toPeriod(year: number, month?: number, day?: number): Period {
  const dayOf = (m: number, d: number) => new Date(0).setUTCFullYear(year, m - 1, d) / DAY_MS;
  if (month === undefined) return { first: dayOf(1, 1), last: dayOf(13, 0), unit: 'year' };
  if (day === undefined) return { first: dayOf(month, 1), last: dayOf(month + 1, 0), unit: 'month' };
  return onDay(dayOf(month, day));
}

/** An ISO date as it is written: the time and zone after it do not move it. */
export function readIsoDate(iso: string): Period {
  const [year = 0, month, day] = /^\d{4}(?:-\d\d?){0,2}/.exec(iso)?.[0].split('-').map(Number) ?? [];
  return toPeriod(year, month, day);
}

/** In minutes east of UTC, from a text that ends like "+01:00" or "-0530". */
export function readOffset(text: string): number | undefined {
  const [, sign, hours, minutes = 0] =
    /(?<=:\d\d(?:\.\d+)? ?|GMT|UTC ?|^)([+−-])(\d\d?)(?::?(\d\d))?$/.exec(text) ?? [];
  return sign ? (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) : undefined;
}

/** A date that names no year takes the one that puts it nearest to the day `near`. */
export function periodOf({ kind, year, month, day, step }: Quantity, near?: number): Period | undefined {
  if (kind !== 'date' || step > 1) return undefined;
  if (year) return toPeriod(year.value, month?.value, day?.value);
  if (!month || near === undefined) return undefined;
  return [0, -1, 1]
    .map((years) => toPeriod(dateOf(near).getUTCFullYear() + years, month.value, day?.value))
    .sort((a, b) => Math.abs(a.first - near) - Math.abs(b.first - near))[0];
}

export function writePeriod({ first, unit }: Period, language: string, withYear = true): string {
  return write(first * DAY_MS, language, {
    year: withYear ? 'numeric' : undefined,
    month: unit === 'year' ? undefined : 'long',
    day: unit === 'day' ? 'numeric' : undefined,
  });
}

export function writeWeekday(weekday: number, language: string): string {
  return write((weekday - weekdayOf(0)) * DAY_MS, language, { weekday: 'long' });
}

export function writeClock(minutes: number, language: string, isTwelveHour = false): string {
  const options = isTwelveHour
    ? ({ hour: 'numeric', minute: minutes % 60 ? '2-digit' : undefined, hourCycle: 'h12' } as const)
    : ({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const);
  return write(minutes * 60_000, language, options);
}

/** In the language in which `findQuantities` will read it back. */
function write(time: number, language: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(time)
    .toLocaleString(lexiconFor(language).language, { ...options, timeZone: 'UTC' })
    .replace(/\s/g, ' ');
}
