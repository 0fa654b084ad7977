import type { Scan } from './lexicon.ts';
import { isAmount, type Quantity } from './quantity.ts';
import { toAmount } from './read-amount.ts';
import { toDate } from './read-date.ts';
import { toTime } from './read-time.ts';

/** Makes two neighbours the ends of a range, each taking what it leaves unsaid from the other. */
export function linkRange({ text }: Scan, first: Quantity, second: Quantity): [Quantity, Quantity] | undefined {
  const [from, to] = complete(text, first, second);
  if (from.kind !== to.kind || from.unit?.dimension !== to.unit?.dimension) return undefined;
  const ends = { from: from.value, to: to.value };
  return [
    // The Russian "от" means "at least" only when no end follows.
    { ...from, bound: from.bound === 'at-least' ? undefined : from.bound, range: { side: 'from', ...ends } },
    { ...to, range: { side: 'to', ...ends } },
  ];
}

function complete(text: string, from: Quantity, to: Quantity): [Quantity, Quantity] {
  if (to.kind === 'time') return completeTimes(from, to);
  if (
    from.kind === 'date' &&
    from.year &&
    !from.month &&
    to.kind === 'number' &&
    to.number &&
    /^\d\d$/.test(text.slice(to.start, to.end))
  ) {
    const sameCentury = Math.floor(from.year.value / 100) * 100 + to.value;
    const value = sameCentury > from.year.value ? sameCentury : sameCentury + 100;
    if (value - from.year.value < 50 && to.start === from.end + 1)
      return [from, toDate(to.start, to.end, { year: { ...to.number, value } })];
  }
  if (from.kind === 'date' && isAmount(to) && to.unit && from.alternative) return complete(text, from.alternative, to);
  if (!isAmount(from) || !isAmount(to) || !from.number || !to.number || from.compound || to.compound) return [from, to];
  // "500 to 2 million" does not start at 500 million.
  const isShared = from.number.value <= to.number.value || to.number.value * 10 > from.number.value;
  const scale =
    from.scale ??
    (isShared && from.number.value < 1000 && !(from.unit && from.unit.start >= from.number.end) ? to.scale : undefined);
  const refit = (end: Quantity, unit: Quantity['unit'], scaled: Quantity['scale']): Quantity => {
    const { number, start } = end;
    if (!number || (end.unit === unit && end.scale === scaled)) return end;
    const factor = scaled?.value ?? 1;
    const step = (end.step / (end.unit?.factor ?? 1) / (end.scale?.value ?? 1)) * factor;
    return {
      ...toAmount({ number, scale: scaled, value: number.value * factor, step }, unit, start, end.end),
      bound: end.bound,
    };
  };
  const leadingUnit = from.unit && from.unit.end <= from.number.start && !to.noun ? from.unit : undefined;
  return [
    { ...refit(from, from.unit ?? to.unit, scale), nouns: from.nouns ?? to.nouns },
    refit(to, to.unit ?? leadingUnit, to.scale),
  ];
}

function completeTimes(from: Quantity, to: Quantity): [Quantity, Quantity] {
  const hour = from.hour ?? (from.kind === 'number' || from.unit?.id === 'hour' ? from.number : undefined);
  if (!hour || !Number.isInteger(hour.value) || hour.value < 0 || hour.value > 24) return [from, to];
  if (from.meridiem) return [from, to.alternative && to.value < from.value ? to.alternative : to];
  const start = toTime(from.start, from.end, hour, from.minute);
  if (!to.meridiem) return [to.alternative ? { ...start, alternative: from.alternative } : start, to];
  // "9-5 pm" starts in the morning and "2-5 pm" in the afternoon.
  const later = start.value + 720;
  return [
    hour.value > 0 && hour.value < 12 && later < (to.value < 360 ? to.value + 1440 : to.value)
      ? { ...start, value: later }
      : start,
    to,
  ];
}
