import { dateOf, onDay, type Period, toPeriod, weekdayOf } from './calendar.ts';
import type { Distance, RelativeDate } from './find-relative-dates.ts';

const DAYS = { day: 1, week: 7, month: 365.25 / 12, year: 365.25 };

/** How many units one may say that a period lies from today, the likeliest first. None when it is too coarse to tell. */
export function countsTo({ first, unit: known }: Period, today: number, { unit, isCounted }: Distance): number[] {
  if (DAYS[known] > DAYS[unit]) return [];
  const turned = pageOf(first, unit) - pageOf(today, unit);
  if (!isCounted || known !== 'day') return [turned];
  const length = (first - today) / DAYS[unit];
  return [Math.round(length), Math.trunc(length), ...(unit === 'year' ? [turned] : [])];
}

function pageOf(day: number, unit: Distance['unit']): number {
  if (unit === 'day') return day;
  if (unit === 'week') return Math.floor((day - weekdayOf(day)) / 7);
  const date = dateOf(day);
  return unit === 'year' ? date.getUTCFullYear() : date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** Whether a relative date, written on the day `today`, can mean that period. */
export function canMean(relative: RelativeDate, period: Period, today: number): boolean {
  if (relative.unit !== 'weekday') return countsTo(period, today, relative).includes(relative.count);
  if (period.unit !== 'day' || weekdayOf(period.first) !== relative.weekday) return false;
  const days = period.first - today;
  if (!relative.count) return Math.abs(days) < 7;
  // To some "next Friday" is the one to come, and to others that of next week.
  const weeks = pageOf(period.first, 'week') - pageOf(today, 'week');
  return weeks === relative.count || (Math.sign(days) === relative.count && Math.abs(days) <= 7);
}

/** The one period that a relative date means; undefined for a loose one, such as "two weeks ago" or "Friday". */
export function resolve(relative: RelativeDate, today: number): Period | undefined {
  const { unit, count } = relative;
  if (unit === 'day') return onDay(today + count);
  if (unit === 'week' || unit === 'weekday' || (unit === 'month' && relative.isCounted)) return undefined;
  const [year, month] = [dateOf(today).getUTCFullYear(), dateOf(today).getUTCMonth() + 1];
  return unit === 'year' ? toPeriod(year + count) : toPeriod(year, month + count);
}
