import { lexiconFor, type Scan } from './lexicon.ts';
import { linkRange } from './link-range.ts';
import { isAmount, type Quantity } from './quantity.ts';
import { type Reading, readAmount } from './read-amount.ts';
import { asYear, readDate } from './read-date.ts';
import { readNoun } from './read-noun.ts';
import { readOrdinal, readShare } from './read-ordinal.ts';
import { readTime } from './read-time.ts';
import { tokenize } from './tokens.ts';

/** The numbers, measures, sums, dates and times of a text, sorted and disjoint. A range gives one for each end. */
export function findQuantities(text: string, language: string): Quantity[] {
  const scan: Scan = { text, tokens: tokenize(text), lexicon: lexiconFor(language) };
  const found: Quantity[] = [];
  let previous = { at: -1, next: -1 };
  for (let at = 0; at < scan.tokens.length; ) {
    const reading = isLabel(scan, at) ? undefined : readBounded(scan, at, previous.next === at);
    if (!reading) {
      at = skip(scan, at);
      continue;
    }
    const isLinked = reading.quantities.length === 2 || (!found.at(-1)?.range && joinsRange(scan, previous, at));
    found.push(...reading.quantities);
    const [from, to] = found.slice(-2);
    const ends = isLinked && from && to && linkRange(scan, from, to);
    if (ends) found.splice(-2, 2, ...ends);
    previous = { at, next: reading.next };
    at = reading.next;
  }
  return found;
}

function joinsRange({ tokens, lexicon }: Scan, previous: { at: number; next: number }, at: number): boolean {
  if (lexicon.to.read(tokens, previous.next)?.next === at) return true;
  return (
    lexicon.and.read(tokens, previous.next)?.next === at && lexicon.between.read(tokens, previous.at - 1) !== undefined
  );
}

/** Passes over the digits inside a name, such as "K2", "B-52" or "COVID-19". */
function skip({ tokens }: Scan, at: number): number {
  const token = tokens[at];
  if (token?.type !== 'word' && token?.type !== 'digits') return at + 1;
  // The "T" of an ISO timestamp.
  if (token.text === 'T' && token.glued) return at + 1;
  let next = at + 1;
  for (let part = tokens[next]; part?.glued; part = tokens[next]) {
    const isLink =
      part.key === '-'
        ? /^\p{Lu}+$/u.test(token.text) && !/^[AP]M$/.test(token.text)
        : part.key === '.' && tokens[next - 1]?.type === 'digits';
    if (part.type === 'digits' || part.type === 'word') next += 1;
    else if (isLink && tokens[next + 1]?.glued && tokens[next + 1]?.type === 'digits') next += 2;
    else break;
  }
  return next;
}

/** The number of a list item or a cited passage orders the text and says nothing about the world. */
function isLabel(scan: Scan, at: number): boolean {
  const { text, tokens } = scan;
  const token = tokens[at];
  if (token?.type !== 'digits' || token.text.length > 2) return false;
  if (tokens[at - 1]?.key === '\n' && /^[.)] \D/.test(text.slice(token.end, token.end + 3))) return !readDate(scan, at);
  return /\b(passages?|step) (\d(,|,? and) ){0,3}$/i.test(text.slice(Math.max(0, token.start - 30), token.start));
}

function readBounded(scan: Scan, at: number, followsQuantity: boolean): Reading | undefined {
  const { tokens, lexicon } = scan;
  const beforeDate = lexicon.beforeDate.read(tokens, at);
  const before = beforeDate ?? lexicon.before.read(tokens, at);
  // Right after a quantity, "~" and the Russian "до" lead to the end of a range.
  const isRange = before && lexicon.to.read(tokens, at)?.next === before.next && followsQuantity;
  const led = before && !isRange ? readQuantity(scan, before.next) : undefined;
  const [bounded] = led?.quantities ?? [];
  if (
    before &&
    led &&
    bounded &&
    led.quantities.length === 1 &&
    (beforeDate ? bounded.kind === 'date' : isAmount(bounded))
  ) {
    return { quantities: [withBound(bounded, { start: before.start, bound: before.value })], next: led.next };
  }
  const reading = readQuantity(scan, at);
  const [quantity] = reading?.quantities ?? [];
  if (!reading || !quantity || !(isAmount(quantity) || quantity.kind === 'version')) return reading;
  const after = lexicon.after.read(tokens, reading.next);
  if (
    !after ||
    (tokens[reading.next]?.key === '+' && !tokens[reading.next]?.glued) ||
    tokens[after.next]?.type === 'digits'
  )
    return reading;
  const bound = withBound(quantity, { end: after.end, bound: after.value });
  // The unit of "14 or more days" follows the bound.
  const [whole] = quantity.unit ? [] : rereadWithout(scan, at, reading.next, after.next);
  if (whole) return { quantities: [withBound(whole.quantity, { bound: after.value })], next: whole.next };
  return {
    quantities: [quantity.kind === 'number' ? { ...bound, ...readNoun(scan, after.next) } : bound],
    next: after.next,
  };
}

function rereadWithout(scan: Scan, at: number, from: number, to: number): { quantity: Quantity; next: number }[] {
  const tokens = [...scan.tokens.slice(at, from), ...scan.tokens.slice(to, to + 6)];
  const reading = readAmount({ ...scan, tokens }, 0);
  const [quantity] = reading?.quantities ?? [];
  return reading && quantity?.unit ? [{ quantity, next: at + reading.next + to - from }] : [];
}

function withBound(quantity: Quantity, change: Partial<Quantity>): Quantity {
  return { ...quantity, ...change, alternative: quantity.alternative && { ...quantity.alternative, ...change } };
}

function readQuantity(scan: Scan, at: number): Reading | undefined {
  const special =
    readDate(scan, at) ??
    readVersion(scan, at) ??
    readTime(scan, at) ??
    readWeekday(scan, at) ??
    readShare(scan, at) ??
    readOrdinal(scan, at);
  if (special) return special;
  const amount = readAmount(scan, at);
  return amount && { ...amount, quantities: amount.quantities.map((quantity) => asYear(scan, at, quantity)) };
}

function readWeekday({ tokens, lexicon }: Scan, at: number): Reading | undefined {
  const read = lexicon.weekdays.read(tokens, at);
  if (!read) return undefined;
  const { start, end, value, next } = read;
  return { quantities: [{ kind: 'weekday', start, end, value, step: 0, number: { start, end, value } }], next };
}

/** Three or more dotted numbers, or two after "v" or "version". */
function readVersion({ tokens, text }: Scan, at: number): Reading | undefined {
  const from = tokens[at]?.key === 'v' && tokens[at + 1]?.glued ? at + 1 : at;
  const first = tokens[from];
  if (first?.type !== 'digits') return undefined;
  let next = from + 1;
  while (
    next < from + 11 &&
    tokens[next]?.key === '.' &&
    tokens[next]?.glued &&
    tokens[next + 1]?.glued &&
    tokens[next + 1]?.type === 'digits'
  )
    next += 2;
  const end = tokens[next - 1]?.end ?? first.end;
  const label = text.slice(first.start, end);
  const isNamed = from > at || /^(versi[oó]n|верси[яиюей]+|本)$/.test(tokens[at - 1]?.key ?? '');
  if (label.length > 40 || (!isNamed && (next < from + 5 || /^\d{1,3}(\.\d{3})+$/.test(label)))) return undefined;
  const value = Number.parseFloat(label);
  const start = tokens[at]?.start ?? first.start;
  return {
    quantities: [{ kind: 'version', start, end, value, step: 0, label, number: { start: first.start, end, value } }],
    next,
  };
}
