import { dimension, isBounded, roundsTo, sameNoun, sameSort } from './compare-quantities.ts';
import { isAmount, type Quantity, tidy, toBase, writtenAmount } from './quantity.ts';
import { quantityKey } from './quantity-key.ts';

/** With more operands than this, some sum would match nearly any claim. */
const MAX_OPERANDS = 12;
const MAX_FOR_TRIPLES = 8;
/** Among more operands than this, a round or small result is too easily hit by chance. */
const FEW = 4;

/** Whether simple arithmetic on what is known gives the claim. Only the first few operands are tried: put the nearest first. */
export function isDerivable(claimed: Quantity, known: Quantity[]): boolean {
  if (isBounded(claimed)) return false;
  if (claimed.kind === 'date') return isShiftedYear(claimed, known);
  if (!isAmount(claimed)) return false;
  const amounts = known.filter(isAmount);
  if (amounts.some((quantity) => isInMinorUnits(claimed, quantity))) return true;
  // A rounded result is trusted only when it has enough figures to make chance unlikely.
  const isPrecise =
    claimed.kind === 'percent' || claimed.bound === 'about' || Math.abs(claimed.value) >= 20 * claimed.step;
  for (const value of derive(claimed, amounts, known)) {
    if (Number.isFinite(value) && (isPrecise ? roundsTo(claimed, tidy(value)) : tidy(value) === claimed.value))
      return true;
  }
  return false;
}

/** A value may be needed twice, as in 5 + 5, but further copies would only crowd others out. */
function first(quantities: Quantity[]): Quantity[] {
  const counts = new Map<string, number>();
  const kept: Quantity[] = [];
  for (const quantity of quantities) {
    if (kept.length === MAX_OPERANDS) break;
    const key = quantityKey(quantity);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (quantity.value !== 0 && (counts.get(key) ?? 0) <= 2) kept.push(quantity);
  }
  return kept;
}

function* pairs<T>(items: T[]): Generator<[T, T, number]> {
  for (const [index, b] of items.entries()) for (const a of items.slice(0, index)) yield [a, b, index];
}

function* derive(claimed: Quantity, amounts: Quantity[], known: Quantity[]): Generator<number> {
  const figures = String(Math.abs(writtenAmount(claimed))).replace(/^[0.]+|\.|0+$/g, '').length;
  const alike = first(amounts.filter((quantity) => sameSort(claimed, quantity)));
  const isDoubtful = figures <= 2 && alike.length > FEW;
  for (const [a, b, index] of pairs(alike)) {
    if (isDoubtful && !(sameNoun(a, b) && sameNoun(a, claimed))) continue;
    yield a.value + b.value;
    yield Math.abs(a.value - b.value);
    if (alike.length <= (figures <= 2 ? FEW : MAX_FOR_TRIPLES))
      for (const c of alike.slice(index + 1)) yield a.value + b.value + c.value;
  }
  const shares = first(amounts.filter((quantity) => dimension(quantity) === 'share'));
  if (claimed.kind === 'percent') {
    yield* derivePercent(claimed, shares, amounts);
    return;
  }
  // A price is multiplied by a count, or by the months or hours that it is charged for.
  const factors = first(
    amounts.filter(
      ({ kind, unit }) => kind === 'number' || (unit?.dimension === 'duration' && claimed.kind === 'money'),
    ),
  );
  for (const a of isDoubtful || (figures <= 2 && factors.length > FEW && claimed.kind !== 'money') ? [] : alike) {
    for (const b of factors)
      if (a !== b && writtenAmount(b) > 1) yield* [a.value * writtenAmount(b), a.value / writtenAmount(b)];
    for (const { value } of shares)
      yield* [value, 100 + value, 100 - value].map((percent) => (a.value * percent) / 100);
  }
  if (claimed.unit?.dimension === 'duration') yield* deriveDuration(claimed, known);
}

function* derivePercent(claimed: Quantity, shares: Quantity[], amounts: Quantity[]): Generator<number> {
  if (dimension(claimed) === 'points') {
    for (const [a, b] of pairs(shares)) yield Math.abs(a.value - b.value);
    return;
  }
  for (const { value } of shares) yield 100 - value;
  const operands = first(amounts.filter((quantity) => dimension(quantity) !== 'points'));
  for (const [a, b] of pairs(operands)) {
    // A whole percentage has only a hundred values to hit, so among many operands the two must be of one thing.
    if (!sameSort(a, b) || a.value === b.value || (operands.length > FEW && !sameNoun(a, b) && !(a.range && b.range)))
      continue;
    const change = Math.abs(a.value - b.value);
    yield* [Math.min(a.value, b.value) / Math.max(a.value, b.value), change / a.value, change / b.value].map(
      (share) => share * 100,
    );
  }
}

function* deriveDuration(claimed: Quantity, known: Quantity[]): Generator<number> {
  const id = claimed.unit?.id;
  for (const [a, b] of pairs(first(known.filter(({ kind, step }) => kind === 'date' && step === 1)))) {
    const [from, to] = a.value < b.value ? [a, b] : [b, a];
    if (id === 'year' && from.year && to.year) {
      const isBeforeAnniversary = from.month && to.month && to.value % 10_000 < from.value % 10_000;
      yield toBase(to.year.value - from.year.value - (isBeforeAnniversary ? 1 : 0), claimed.unit);
    } else if (from.day && to.day) {
      const time = ({ year, month, day }: Quantity) =>
        Date.UTC((year ?? a.year ?? b.year)?.value ?? 2001, (month?.value ?? 1) - 1, day?.value);
      yield Math.abs(time(to) - time(from)) / 1000;
    }
  }
  for (const [a, b] of pairs(first(known.filter(({ kind }) => kind === 'time'))))
    yield ((b.value - a.value + 1440) % 1440) * 60;
}

function isShiftedYear({ year, month, step }: Quantity, known: Quantity[]): boolean {
  if (!year || month || step > 1) return false;
  const spans = first(known.filter(({ unit }) => unit?.id === 'year')).map(writtenAmount);
  return first(known.filter((date) => date.year && date.step === 1)).some((date) =>
    spans.includes(Math.abs((date.year?.value ?? 0) - year.value)),
  );
}

/** Records keep cents, milliseconds, seconds, bytes and shares of one as bare numbers. */
function isInMinorUnits(claimed: Quantity, known: Quantity): boolean {
  if (known.kind !== 'number' || known.nouns || !known.value) return false;
  const matches = (factors: number[]) => factors.some((factor) => tidy(claimed.value * factor) === known.value);
  if (claimed.kind === 'percent') return known.value < 1 && matches([0.01]);
  if (known.value < 60) return false;
  if (claimed.kind === 'money') return matches([100]);
  if (dimension(claimed) === 'data') return matches([1, 1.024, 1.024 ** 2, 1.024 ** 3]);
  return dimension(claimed) === 'duration' ? matches([1, 1000, 1 / 60]) : claimed.kind === 'measure' && matches([1]);
}
