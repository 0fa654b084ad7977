import type { Lexicon } from './lexicon.ts';
import type { Part, Quantity } from './quantity.ts';
import { ROMAN } from './read-date.ts';
import { type Draft, draft } from './restate-amount.ts';
import { matchCase, writeNumber, writeOrdinal } from './write-number.ts';

const pad = (value: number) => String(value).padStart(2, '0');

export function restateDate(text: string, claimed: Quantity, found: Quantity, lexicon: Lexicon): Draft[] | undefined {
  const written = (part: Part) => text.slice(part.start, part.end);
  const differs = (field: 'year' | 'month' | 'day') => {
    const [part, value] = [claimed[field], found[field]?.value];
    return part && value !== undefined && part.value !== value ? ([[part, value]] as const) : [];
  };
  if (found.step > claimed.step) return undefined;
  const isNumeric = claimed.month && /^\d\d$/.test(written(claimed.month)) && lexicon.language !== 'zh';
  const padded = Boolean(isNumeric && claimed.day && written(claimed.day).length === 2);
  return [
    ...differs('year').map(([part, year]) => draft(part, writeYear(year, written(part), claimed.step, lexicon))),
    ...differs('month').map(([part, month]) =>
      draft(
        part,
        writeName(month, written(part), part.value, lexicon.calendar.months, Boolean(claimed.day)) ??
          writeOrdinal(month, written(part), lexicon, padded),
      ),
    ),
    ...differs('day').map(([part, day]) =>
      draft(part, written(part) === '1er' ? String(day) : writeOrdinal(day, written(part), lexicon, padded)),
    ),
  ];
}

function writeYear(year: number, model: string, years: number, lexicon: Lexicon): string | undefined {
  if (years === 100 && !/^\d{4}$/.test(model)) return writeCentury(year, model, lexicon);
  const digits = String(Math.abs(Math.floor(year / years) * years));
  return model.length === 2 && year > 0 ? digits.slice(-2) : digits;
}

function writeCentury(year: number, model: string, lexicon: Lexicon): string | undefined {
  const century = Math.floor(year / 100) + 1;
  return /^[XVI]+e?$/.test(model)
    ? ROMAN[century]?.concat(model.endsWith('e') ? 'e' : '')
    : writeOrdinal(century, model, lexicon);
}

/** A month or weekday in the style, case and length of `model`. */
export function writeName(
  value: number,
  model: string,
  modelValue: number,
  styles: string[][],
  preferSecond = false,
): string | undefined {
  const bare = (name = '') => name.toLowerCase().replace(/\.$/, '');
  const ordered = preferSecond ? [...styles.slice(1, 2), ...styles] : styles;
  const names =
    ordered.find((style) => bare(style[modelValue - 1]) === bare(model)) ??
    (/^sept\.?$/i.test(model) ? styles[2] : undefined);
  const name = names?.[value - 1];
  if (!name) return undefined;
  const isShortened = model.endsWith('.') && bare(name) !== bare(styles[0]?.[value - 1]);
  return matchCase(bare(name), model) + (isShortened ? '.' : '');
}

export function restateTime(text: string, claimed: Quantity, found: Quantity, lexicon: Lexicon): Draft[] | undefined {
  const { hour, minute, meridiem } = claimed;
  if (!hour) return undefined;
  const written = (part: Part) => text.slice(part.start, part.end);
  const hours = Math.floor(found.value / 60);
  const minutes = found.value % 60;
  const twelve = hours % 12 || 12;
  const half = hours < 12 ? 0 : 12;
  const isEnglish = lexicon.language === 'en';
  const addedMinutes = minutes && !minute ? `:${pad(minutes)}` : '';
  if (/noon|mid/i.test(written(hour)))
    return isEnglish ? [draft(hour, `${twelve}${addedMinutes} ${half ? 'pm' : 'am'}`)] : undefined;
  if (addedMinutes && /clock|h|点|时|час/.test(text.slice(hour.end, claimed.end).replace('Uhr', ''))) return undefined;
  const isTwelveHour = meridiem || (isEnglish && !minute);
  const shown = isTwelveHour ? twelve : hours;
  const isPadded =
    written(hour).startsWith('0') ||
    (!isTwelveHour && minute && written(hour).length === 2 && found.hour && found.hour.end - found.hour.start === 2);
  const digits = addedMinutes || minute ? '0' : written(hour);
  const drafts = [
    draft(hour, (isPadded ? pad(shown) : writeNumber(shown, digits, hour.value, lexicon)) + addedMinutes),
  ];
  if (minute && minute.value !== minutes)
    drafts.push(draft(minute, /^\d/.test(written(minute)) ? pad(minutes) : undefined));
  if (meridiem && meridiem.value !== half)
    drafts.push(draft(meridiem, writeMeridiem(hours, written(meridiem), lexicon.language)));
  return drafts;
}

function writeMeridiem(hours: number, model: string, language: string): string | undefined {
  if (/^[ap]\.?\s?m\.?$/i.test(model)) return matchCase(hours < 12 ? 'a' : 'p', model.charAt(0)) + model.slice(1);
  const parts = new Intl.DateTimeFormat(language, {
    dayPeriod: 'short',
    hour: 'numeric',
    hourCycle: 'h12',
    timeZone: 'UTC',
  }).formatToParts(hours * 3_600_000);
  return parts.find(({ type }) => type === 'dayPeriod')?.value;
}
