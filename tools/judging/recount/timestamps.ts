import { DAY_MS, onDay, readIsoDate, writeClock, writePeriod } from '../../moments/calendar.ts';
import { applyEdits } from '../../text/edits.ts';
import { findNumberFields, type Recounter, speaksOfTime } from './recounter.ts';

const ISO = /\b(\d{4}-\d\d-\d\d)(?:T| (?=\S+[Z+]))(\d\d:\d\d)(?::\d\d(?:[.,]\d+)?)?(Z|[+-]\d\d(?::?\d\d)?)?(?![\w:])/g;
const NAMES_MOMENT =
  /\b(?:at|on|ts|time(?:stamp)?|date|epoch|created|updated|modified|exp\w*|starts?|ends?|until|due)\b/i;

/** ISO and Unix timestamps in words. */
export const recountTimestamps: Recounter = (claimed, { text, language }) => {
  if (!speaksOfTime(claimed)) return {};
  const unix = findNumberFields(text).flatMap(({ label, value, ...range }) => {
    const time = value < 1e10 ? value * 1000 : value;
    // From 2001 to 2096: another number is no timestamp, in seconds or in milliseconds.
    if (!NAMES_MOMENT.test(label) || time < 1e12 || time > 4e12) return [];
    const date = writePeriod(onDay(Math.floor(time / DAY_MS)), language);
    return [{ ...range, replacement: `${label}: ${date}, ${writeClock(Math.floor(time / 60_000), language)} UTC` }];
  });
  return {
    text: applyEdits(text, unix).replace(ISO, (_, date: string, clock: string, zone?: string) =>
      [`${writePeriod(readIsoDate(date), language)},`, clock, zone && `UTC${zone.replace('Z', '')}`].join(' ').trim(),
    ),
  };
};
