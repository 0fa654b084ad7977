import type { Range, Replacement } from '../../domain/text.ts';
import { agreeWith } from '../text/agree-with.ts';
import { compareQuantities, direction, isBounded, sameSort } from './compare-quantities.ts';
import { findQuantities } from './find-quantities.ts';
import { type Lexicon, lexiconFor } from './lexicon.ts';
import { isAmount, type Quantity } from './quantity.ts';
import { type Draft, draft, restateAmount } from './restate-amount.ts';
import { restateDate, restateTime, writeName } from './restate-moment.ts';
import { writeOrdinal } from './write-number.ts';

/** Enough text each side of an edit to read its range and the words that lead to it. */
const CONTEXT = 80;

/**
 * The smallest edit that makes `text` say the found value in its own format; undefined when there is no clean one.
 * A limit such as "up to 140 km" takes the found value; "more than 200" takes one only from a bound like itself.
 */
export function restateQuantity(
  text: string,
  claimed: Quantity,
  found: Quantity,
  language: string,
): Replacement | undefined {
  const isStrict = ({ bound }: Quantity) => bound === 'more' || bound === 'less';
  if (isBounded(claimed) && direction(claimed) !== direction(found) && (isStrict(claimed) || isBounded(found)))
    return undefined;
  // "More than 200" gives no exact value to put in, whereas a limit such as "up to 8 kg" does.
  if (!isBounded(claimed) && isStrict(found)) return undefined;
  if (compareQuantities(claimed, found) === 'equal') return undefined;
  const lexicon = lexiconFor(language);
  const [said, meant] = chooseReadings(claimed, found);
  const drafts = draftEdits(text, said, meant, lexicon)?.filter(
    ({ start, end, replacement }) => replacement !== text.slice(start, end),
  );
  const merged = drafts && merge(text, drafts, claimed);
  const edit = merged && language === 'en' ? agreeWith(text, merged, language) : merged;
  return edit && readsAs(text, edit, meant, language) ? edit : undefined;
}

function cover(ranges: Range[]): Range {
  return { start: Math.min(...ranges.map(({ start }) => start)), end: Math.max(...ranges.map(({ end }) => end)) };
}

function chooseReadings(claimed: Quantity, found: Quantity): [Quantity, Quantity] {
  if (claimed.kind !== found.kind && claimed.alternative?.kind === found.kind) return [claimed.alternative, found];
  // A bare "5:30" given for "6 pm" is in the afternoon.
  const isNearer =
    found.kind === 'time' &&
    found.alternative &&
    Math.abs(found.alternative.value - claimed.value) < Math.abs(found.value - claimed.value);
  return [
    claimed,
    found.alternative && (isNearer || (claimed.kind !== found.kind && found.alternative.kind === claimed.kind))
      ? found.alternative
      : found,
  ];
}

function draftEdits(text: string, claimed: Quantity, found: Quantity, lexicon: Lexicon): Draft[] | undefined {
  if (isAmount(claimed) && isAmount(found)) {
    const isComparable =
      compareQuantities(claimed, found) !== 'unrelated' || sameSort(claimed, found) || found.kind === 'number';
    return isComparable ? restateAmount(text, claimed, found, lexicon) : undefined;
  }
  if (claimed.kind !== found.kind) return undefined;
  if (claimed.kind === 'date') return restateDate(text, claimed, found, lexicon);
  if (claimed.kind === 'time') return restateTime(text, claimed, found, lexicon);
  const { number } = claimed;
  if (!number) return undefined;
  const model = text.slice(number.start, number.end);
  if (claimed.kind === 'weekday')
    return [draft(number, writeName(found.value, model, claimed.value, lexicon.calendar.weekdays))];
  return [draft(number, found.label ?? writeOrdinal(found.value, model, lexicon))];
}

function merge(text: string, drafts: Draft[], claimed: Quantity): Replacement | undefined {
  // What lies outside the claim, its noun aside, belongs to the other end of its range too.
  const isOwn = ({ start, end }: Range) =>
    (start >= claimed.start && end <= claimed.end) || start === claimed.noun?.start;
  if (!drafts.length || drafts.some((part) => part.replacement === undefined || !isOwn(part))) return undefined;
  const { start, end } = cover(drafts);
  let replacement = '';
  let at = start;
  for (const part of drafts.toSorted((a, b) => a.start - b.start)) {
    replacement += text.slice(at, part.start) + part.replacement;
    at = part.end;
  }
  return { start, end, replacement };
}

function readsAs(text: string, { start, end, replacement }: Replacement, found: Quantity, language: string): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  // A date keeps a year that the evidence does not give.
  const agrees = (quantity: Quantity) => {
    const comparison = compareQuantities(quantity, found);
    return comparison === 'equal' || (comparison === 'compatible' && quantity.kind === 'date');
  };
  return findQuantities(before + replacement + text.slice(end, end + CONTEXT), language).some(
    (quantity) =>
      quantity.start < before.length + replacement.length && quantity.end >= before.length && agrees(quantity),
  );
}
