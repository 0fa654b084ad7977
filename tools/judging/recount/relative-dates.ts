import { type Period, periodOf, weekdayOf, writePeriod, writeWeekday } from '../../moments/calendar.ts';
import { findRelativeDates, type RelativeDate } from '../../moments/find-relative-dates.ts';
import { canMean, countsTo, resolve } from '../../moments/measure-distance.ts';
import { applyEdits } from '../../text/edits.ts';
import { sliceOf } from '../../text/ranges.ts';
import type { Claimed, Recounter } from './recounter.ts';

/** A document's "yesterday" as a date, counted from the document's own. */
export const recountFromSource: Recounter = (claimed, { text, language, quantities, written }, chrono) => {
  const { statement, relatives, today } = claimed;
  const dates = claimed.quantities.filter(({ kind }) => kind === 'date');
  if (!dates.length && !(relatives.length && today !== undefined)) return {};
  const given = findRelativeDates(text, language, quantities, chrono).filter(
    (relative) => !statement.toLowerCase().includes(sliceOf(text, relative).toLowerCase()),
  );
  if (written === undefined) {
    const isDated = quantities.some(({ kind }) => kind === 'date');
    // A bare weekday is as often one of every week.
    return { doubted: !isDated && given.some(({ unit, count }) => unit !== 'weekday' || count) ? dates : [] };
  }
  const edits = given.flatMap((relative) => {
    const twin = dates.find((date) => {
      const period = periodOf(date, written);
      return period && canMean(relative, period, written);
    });
    const meant = resolve(relative, written);
    // "Last year" bears out the year of "May 2025", and no more.
    const period = meant ?? (twin && periodOf(twin, written));
    if (!period) return [];
    const weekday = relative.unit === 'weekday' ? `${writeWeekday(relative.weekday, language)}, ` : '';
    return [{ ...relative, replacement: weekday + writePeriod(period, language) }];
  });
  return { text: applyEdits(text, edits) };
};

/** Each date of the evidence as the statement would say it: "tomorrow", "in 4 days". */
export const recountToAnswer: Recounter = (claimed, { text, quantities, written }) => {
  const { statement, today } = claimed;
  const relatives = claimed.relatives.filter(
    (relative) => !text.toLowerCase().includes(sliceOf(statement, relative).toLowerCase()),
  );
  const dates = quantities.filter(({ kind }) => kind === 'date');
  if (today === undefined) {
    // A weekday can stand only for a day, and is plainly compared where the evidence names one too.
    const mayBeWeekday = dates.some(({ day }) => day) && !quantities.some(({ kind }) => kind === 'weekday');
    return { doubted: dates.length ? relatives.filter(({ unit }) => unit !== 'weekday' || mayBeWeekday) : [] };
  }
  const edits = dates.flatMap((date) => {
    const period = periodOf(date, written ?? today);
    if (!period) return [];
    const twin = relatives.find((relative) => canMean(relative, period, today));
    const [wording] = twin
      ? [sliceOf(statement, twin)]
      : relatives.flatMap((one) => reword(one, period, today, claimed));
    if (!wording) return [];
    // The judge is surer without the date, which stays only where the statement needs it.
    const needsDate = !twin || claimed.quantities.some(({ kind }) => kind === 'date') || date.bound;
    const replacement = needsDate ? `${sliceOf(text, date)} (${wording.trim()})` : wording.trim();
    return [{ start: date.start, end: date.end, replacement }];
  });
  return { text: applyEdits(text, edits) };
};

/** A period that is not the one meant, in the same unit, so that the judge sees the conflict and repair the value. */
function reword(relative: RelativeDate, period: Period, today: number, { language }: Claimed): string[] {
  if (relative.unit === 'weekday') {
    const isOther = period.unit === 'day' && weekdayOf(period.first) !== relative.weekday;
    return isOther ? [writeWeekday(weekdayOf(period.first), language)] : [];
  }
  const format = new Intl.RelativeTimeFormat(language, { numeric: relative.isCounted ? 'always' : 'auto' });
  // "Delivered in three days" is as often a length of time, so a date on the other side of today says nothing of it.
  return countsTo(period, today, relative)
    .slice(0, 1)
    .filter((count) => !relative.isCounted || Math.sign(count) === Math.sign(relative.count))
    .map((count) => format.format(count, relative.unit));
}
