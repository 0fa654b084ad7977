import type { Scan } from './lexicon.ts';
import type { Part, Quantity } from './quantity.ts';
import type { Reading } from './read-amount.ts';
import { toPart } from './read-date.ts';
import type { Read } from './tokens.ts';

export function toTime(start: number, end: number, hour: Part, minute?: Part, meridiem?: Part): Quantity {
  const hours = meridiem && hour.value <= 12 ? (hour.value % 12) + meridiem.value : hour.value % 24;
  return { kind: 'time', start, end, value: hours * 60 + (minute?.value ?? 0), step: 0, hour, minute, meridiem };
}

export function readTime(scan: Scan, at: number): Reading | undefined {
  const { tokens, lexicon } = scan;
  const named = lexicon.namedHours.read(tokens, at);
  const leading = lexicon.language === 'zh' ? lexicon.meridiems.read(tokens, at) : undefined;
  const hour = readSmall(scan, leading?.next ?? at, 24);
  if (!hour) return named && { quantities: [toTime(named.start, named.end, toPart(named))], next: named.next };
  const start = leading?.start ?? hour.start;
  const noon = hour.value === 12 ? lexicon.namedHours.read(tokens, hour.next) : undefined;
  if (noon)
    return { quantities: [toTime(start, noon.end, { start, end: noon.end, value: noon.value })], next: noon.next };

  const separator = tokens[hour.next]?.key ?? '';
  const minute = readMinute(scan, hour.next);
  let last: Read<unknown> = minute ?? hour;
  const oclock = lexicon.oclock.read(tokens, last.next);
  last = oclock ?? last;
  const trailing = lexicon.language === 'zh' ? undefined : lexicon.meridiems.read(tokens, last.next);
  last = trailing ?? last;
  const meridiem = leading ?? trailing;
  const isClock = minute && separator !== '.';
  if (leading ? !isClock && !oclock : !isClock && !trailing && !(oclock && namesTime(scan, at, oclock)))
    return undefined;
  const time = toTime(
    start,
    tokens[last.next - 1]?.end ?? last.end,
    toPart(hour),
    minute && toPart(minute),
    meridiem && toPart(meridiem),
  );
  const isTwelveHour =
    tokens[at]?.key[0] !== '0' &&
    (!minute || minute.end - minute.start > 1) &&
    (/en|zh|es/.test(lexicon.language) || !minute);
  if (!meridiem && isTwelveHour && hour.value < 12) time.alternative = { ...time, value: time.value + 720 };
  return { quantities: [time], next: last.next };
}

/** A word that is also the unit of duration names a time only after "at" or "from": "à 17 h", "в 5 часов". */
function namesTime({ tokens, lexicon }: Scan, at: number, oclock: Read<unknown>): boolean {
  if (lexicon.language === 'zh')
    return (
      tokens[at]?.key !== '一' && tokens[oclock.next]?.type !== 'digits' && !lexicon.numbers.read(tokens, oclock.next)
    );
  const unit = lexicon.units.read(tokens, oclock.next - 1)?.value;
  if (unit?.id !== 'hour') return true;
  // "De 2 à 3 heures" and "à 2 heures de Paris" are lengths of time.
  if (tokens[oclock.next]?.key === 'de' && !lexicon.meridiems.read(tokens, oclock.next)) return false;
  if (tokens[at - 2]?.type === 'digits') return !unit.long && lexicon.to.read(tokens, at - 1) !== undefined;
  return /^(à|dès|vers|las|в|с|к)$/.test(tokens[at - 1]?.key ?? '');
}

function readSmall({ tokens, lexicon }: Scan, at: number, most: number): Read<number> | undefined {
  const token = tokens[at];
  const read =
    token?.type === 'digits' && token.text.length < 3
      ? { start: token.start, end: token.end, value: Number(token.text), next: at + 1 }
      : lexicon.numbers.read(tokens, at);
  return read && read.value <= most && Number.isInteger(read.value) ? read : undefined;
}

/** Reads from the separator on; seconds are passed over. */
function readMinute(scan: Scan, at: number): Read<number> | undefined {
  const { tokens, lexicon } = scan;
  const separator = tokens[at];
  const token = tokens[at + 1];
  if (!separator || !token) return undefined;
  if (separator.key === '点' || separator.key === '时') {
    if (token.key === '半') return { start: token.start, end: token.end, value: 30, next: at + 2 };
    const minute = readSmall(scan, at + 1, 59);
    const closed = minute && tokens[minute.next]?.key === '分' ? { ...minute, next: minute.next + 1 } : minute;
    return minute && (tokens[minute.next]?.key === '分' || minute.value > 9) ? closed : undefined;
  }
  const isSeparator =
    separator.key === 'h'
      ? lexicon.language === 'fr'
      : ':：.'.includes(separator.key) && separator.glued === token.glued;
  // Records write whole hours as "17:0".
  if (!isSeparator || !/^([0-5]\d|0)$/.test(token.key)) return undefined;
  const hasSeconds = tokens[at + 2]?.key === ':' && /^[0-5]\d$/.test(tokens[at + 3]?.key ?? '');
  return { start: token.start, end: token.end, value: Number(token.key), next: at + (hasSeconds ? 4 : 2) };
}
