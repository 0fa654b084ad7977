import type { Scan } from './lexicon.ts';
import type { Part, Quantity } from './quantity.ts';
import type { Reading } from './read-amount.ts';
import { readNumber } from './read-number.ts';
import { readOrdinalNumber } from './read-ordinal.ts';
import type { Read } from './tokens.ts';

/**
 * Y is a year, M a month's name, m its number, d a day, and e the last day of a range. The rest are words, with "|"
 * between choices and "?" when optional. The first form that fits is taken.
 */
const forms = (list: string[]) =>
  list.map((form) =>
    form.split(' ').map((slot) => ({ keys: slot.replace('?', '').split('|'), optional: slot.endsWith('?') })),
  );

const NUMERIC = [
  'Y - m - d',
  'Y / m / d',
  'Y . m . d',
  'd . m . Y',
  'd / m / Y',
  'm / d / Y',
  'd - m - Y',
  'm - d - Y',
];
const DAY_FIRST = forms(NUMERIC);
const MONTH_FIRST = forms(['m / d / Y', 'm - d - Y', ...NUMERIC]);
const WORDED = forms([
  'M d -|to|and e ,? Y',
  'M d -|and e',
  'M the? d ,|of? Y',
  'M ,|of|de|del? Y',
  'M the? d',
  'd .? -|to|and|au|al|bis|по e .? of|de? M ,|de? Y',
  'd .? -|to|and|au|al|bis|по e .? of|de? M',
  'd .|-? of|de? M ,|de|del|-? Y',
  'd .? of|de? M',
]);
const CHINESE = forms(['Y 年 m 月 d 日|号', 'Y 年 m 月', 'Y 年', 'm 月 d 日|号', 'm 月']);

type Fields = Pick<Quantity, 'year' | 'month' | 'day'>;

export function toDate(start: number, end: number, { year, month, day }: Fields, step = 1): Quantity {
  const value = (year?.value ?? 0) * 10_000 + (month?.value ?? 0) * 100 + (day?.value ?? 0);
  return { kind: 'date', start, end, value, step, year, month, day };
}

export function readDate(scan: Scan, at: number): Reading | undefined {
  const { tokens, lexicon } = scan;
  const month = lexicon.months.read(tokens, at);
  if (!month && tokens[at]?.type !== 'digits' && !readSlot(scan, at, 'd')) return readPeriod(scan, at);
  const isEnglish = lexicon.language === 'en';
  const numeric = readForms(scan, at, isEnglish ? MONTH_FIRST : DAY_FIRST, true);
  const [likely] = numeric?.quantities ?? [];
  if (likely && isEnglish) {
    const [other] = readForms(scan, at, DAY_FIRST, true)?.quantities ?? [];
    if (other?.value !== likely.value) likely.alternative = other;
  }
  const dated = numeric ?? readForms(scan, at, lexicon.language === 'zh' ? CHINESE : WORDED, false);
  if (dated || !month) return dated ?? readPeriod(scan, at);
  // Alone, a short name or "May" is a month only after a word such as "in".
  const word = tokens[at]?.key ?? '';
  const isLed = /^(in|of|since|until|by|from|to|last|next|early|late|mid|through|and|between|-)$/.test(
    tokens[at - 1]?.key ?? '',
  );
  const isLong = lexicon.calendar.months.some(
    (names, style) => style !== 2 && style !== 3 && names[month.value - 1]?.toLowerCase() === word,
  );
  if (!isLong || (isEnglish && !isLed && /^(ma|ap|june|au)/.test(word))) return undefined;
  return { quantities: [toDate(month.start, month.end, { month: toPart(month) })], next: month.next };
}

export const toPart = ({ start, end, value }: Part): Part => ({ start, end, value });

function readForms(scan: Scan, at: number, list: typeof WORDED, glued: boolean): Reading | undefined {
  for (const form of list) {
    const parts = new Map<string, Part>();
    let next = at;
    const fits = form.every(({ keys, optional }) => {
      const token = scan.tokens[next];
      const [slot = ''] = keys;
      if (!token || (glued && next > at && !token.glued)) return optional;
      if (!'YMmde'.includes(slot) || slot.length > 1) return keys.includes(token.key) ? ++next > 0 : optional;
      const read = readSlot(scan, next, slot);
      if (read) parts.set(slot.toLowerCase(), toPart(read));
      next = read?.next ?? next;
      return read;
    });
    if (!fits || (!glued && continuesAsAmount(scan, next))) continue;
    const start = scan.tokens[at]?.start ?? 0;
    const end = scan.tokens[next - 1]?.end ?? 0;
    const [year, month, day, last] = ['y', 'm', 'd', 'e'].map((slot) => parts.get(slot));
    if (!day || !last) return { quantities: [toDate(start, end, { year, month, day })], next };
    if (last.value <= day.value) continue;
    return {
      quantities: [toDate(start, day.end, { year, month, day }), toDate(last.start, end, { year, month, day: last })],
      next,
    };
  }
  return undefined;
}

/** As in "in March 5,000 came" and "in May 20% left". */
function continuesAsAmount(scan: Scan, next: number): boolean {
  const { tokens, lexicon } = scan;
  if (tokens[next - 1]?.type !== 'digits') return false;
  const token = tokens[next];
  const isLonger =
    token?.glued && '.,:'.includes(token.key) && tokens[next + 1]?.glued && tokens[next + 1]?.type === 'digits';
  return Boolean(isLonger || token?.key === '%' || lexicon.scales.read(tokens, next));
}

function readSlot(scan: Scan, at: number, slot: string): Read<number> | undefined {
  const token = scan.tokens[at];
  if (!token) return undefined;
  if (slot === 'M') return scan.lexicon.months.read(scan.tokens, at);
  const digits =
    token.type === 'digits'
      ? { start: token.start, end: token.end, value: Number(token.text), next: at + 1 }
      : undefined;
  if (slot === 'Y') return digits && /^[12]\d{3}$/.test(token.text) ? digits : readChineseYear(scan, at);
  if (token.text.length > 2 && digits) return undefined;
  const read =
    token.type === 'han'
      ? scan.lexicon.numbers.read(scan.tokens, at)
      : (slot !== 'm' && readOrdinalNumber(scan, at)) || digits;
  return read && read.value >= 1 && read.value <= (slot === 'm' ? 12 : 31) ? read : undefined;
}

/** Spelled a digit at a time: 二〇二六. */
function readChineseYear({ text, tokens }: Scan, at: number): Read<number> | undefined {
  const start = tokens[at]?.start ?? 0;
  const written = text.slice(start, start + 4);
  if (!/^[一二][〇零一二三四五六七八九]{3}$/.test(written)) return undefined;
  const digits = Array.from(written, (digit) => Math.max(0, '〇一二三四五六七八九'.indexOf(digit)));
  return { start, end: start + 4, value: Number(digits.join('')), next: at + 4 };
}

export const ROMAN = Array.from(
  { length: 22 },
  (_, n) => 'X'.repeat(Math.floor(n / 10)) + ',I,II,III,IV,V,VI,VII,VIII,IX'.split(',')[n % 10],
);

/** A century, a decade, or a year that a word beside it marks as one. */
function readPeriod(scan: Scan, at: number): Reading | undefined {
  const { tokens, lexicon } = scan;
  const token = tokens[at];
  if (!token) return undefined;
  const period = (number: Part, first: number, years: number, { end, next }: Read<unknown>): Reading => ({
    quantities: [
      { ...toDate(token.start, end, { year: { ...toPart(number), value: first } }, years), number: toPart(number) },
    ],
    next,
  });
  const leading = lexicon.language === 'es' ? lexicon.century.read(tokens, at) : undefined;
  const count = readCenturyNumber(scan, leading?.next ?? at);
  const century = count && (leading ? count : lexicon.century.read(tokens, count.next));
  if (count && century) {
    const tens = readNumber(scan, century.next);
    const decade = tens && lexicon.decade.read(tokens, tens.next);
    const first = (count.value - 1) * 100;
    return tens && decade ? period(tens, first + tens.value, 10, decade) : period(count, first, 100, century);
  }
  if (token.type !== 'digits' || token.text.length > 4) return undefined;
  const year = { start: token.start, end: token.end, value: Number(token.text) };
  const era = lexicon.beforeChrist.read(tokens, at + 1);
  if (era) return period(year, -year.value, 1, era);
  const decade = tokens[at + 1]?.glued ? lexicon.decade.read(tokens, at + 1) : undefined;
  if (decade && /^(1\d|20)\d0$/.test(token.text))
    return period(year, year.value, year.value % 100 || year.value === 2000 ? 10 : 100, decade);
  if (decade && /^[2-9]0$/.test(token.text) && /^(the|')$/.test(tokens[at - 1]?.key ?? ''))
    return period(year, 1900 + year.value, 10, decade);
  const marker = /^(1\d|20)\d\d$/.test(token.text) ? lexicon.year.read(tokens, at + 1) : undefined;
  return marker && period(year, year.value, 1, marker);
}

function readCenturyNumber(scan: Scan, at: number): Read<number> | undefined {
  const token = scan.tokens[at];
  if (!token) return undefined;
  const { start, end } = token;
  if (scan.lexicon.language === 'en') return readOrdinalNumber(scan, at);
  const roman = ROMAN.indexOf(token.text.replace(/e$/, ''));
  if (roman > 0) return { start, end, value: roman, next: at + 1 };
  const read = readOrdinalNumber(scan, at) ?? (token.type === 'word' ? undefined : readNumber(scan, at));
  return read && scan.tokens[read.next]?.key === '.' ? { ...read, next: read.next + 1 } : read;
}

/** Four bare digits are a year or a count; the reading that is less likely is kept as the alternative. */
export function asYear({ text, tokens }: Scan, at: number, quantity: Quantity): Quantity {
  const { kind, start, end, value, number, noun } = quantity;
  if (kind !== 'number' || !/^(1\d|20)\d\d$/.test(text.slice(start, end))) return quantity;
  const year = toDate(start, end, { year: number });
  const isLed = /^(in|since|until|year|en|im|jahr|seit|depuis|desde)$/.test(tokens[at - 1]?.key ?? '');
  const isYear =
    isLed ||
    (value >= 1500 && !(noun && value % 100 === 0 && tokens[at - 1]?.key !== 'the')) ||
    (!noun && value % 10 > 0);
  return isYear ? { ...year, alternative: quantity } : { ...quantity, alternative: year };
}
