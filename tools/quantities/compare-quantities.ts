import { isAmount, type Quantity, writtenAmount } from './quantity.ts';
import { sameCurrency } from './units.ts';

export type Comparison = 'equal' | 'compatible' | 'conflicts' | 'unrelated';

/** How far an approximate or rounded value may stray, as a share of the true one. */
const LEEWAY = 0.1;
/** Conversions are rounded, months vary in length, and a gigabyte may be 1024 megabytes. */
const CONVERSION_LEEWAY = 0.025;

/** The least share of an "up to" figure that bears it out. */
const NEAR_LIMIT = 0.75;

export function compareQuantities(claimed: Quantity, found: Quantity): Comparison {
  const likely = compareReadings(claimed, found);
  if (likely === 'equal' || likely === 'compatible') return likely;
  const pairs = [
    [claimed.alternative, found],
    [claimed, found.alternative],
  ];
  for (const [a, b] of pairs) {
    if (!a || !b) continue;
    const other = compareReadings(a, b);
    if (other === 'equal' || (other === 'compatible' && !(likely === 'conflicts' && claimed.kind === 'date')))
      return other;
    if (other === 'conflicts' && a.kind === 'money') return other;
  }
  return likely;
}

/** Whether it says "more than", "under", "at least" or the like. An approximation is not a bound. */
export function isBounded(quantity: Quantity): boolean {
  return direction(quantity) !== 0;
}

/** Whether both count the same noun or have the same unit. */
export function sameNoun(a: Quantity, b: Quantity): boolean {
  if (a.kind === 'money' && b.kind === 'money' && a.unit && b.unit) return sameCurrency(a.unit, b.unit);
  if (a.kind === 'percent' && b.kind === 'percent') return dimension(a) === dimension(b);
  if (a.unit || b.unit) return a.unit?.id === b.unit?.id;
  return a.nouns?.some((noun) => b.nouns?.includes(noun)) ?? false;
}

export function direction({ bound }: Quantity): number {
  return bound === 'more' || bound === 'at-least' ? 1 : bound === 'less' || bound === 'at-most' ? -1 : 0;
}

/** Quantities of one dimension can be added up. */
export function dimension({ kind, unit }: Quantity): string {
  return unit?.dimension ?? (kind === 'percent' ? 'share' : kind);
}

function compareReadings(claimed: Quantity, found: Quantity): Comparison {
  const result = compareValues(claimed, found);
  if (result !== 'conflicts') return result;
  const [a, b] = [claimed.range, found.range];
  if (a && b) return a.side === b.side ? result : 'unrelated';
  // The ends of opening hours or of a life are facts of their own, so a time or a date between them is not a match.
  const canLieWithin =
    (isAmount(claimed) || claimed.kind === 'weekday') && sameSort(claimed, found) && !isBounded(claimed);
  const [range, { value }] = a ? [a, found] : [b, claimed];
  if (!canLieWithin || !range || value < range.from || value > range.to) return result;
  // When the other end is the match, this end says nothing about it.
  return value === range.from || value === range.to ? 'unrelated' : 'compatible';
}

export function sameSort(a: Quantity, b: Quantity): boolean {
  return dimension(a) === dimension(b) && (a.kind !== 'money' || sameNoun(a, b));
}

function compareValues(claimed: Quantity, found: Quantity): Comparison {
  if (!sameSort(claimed, found)) {
    return claimed.kind === found.kind && claimed.kind !== 'measure' ? 'conflicts' : compareAcrossKinds(claimed, found);
  }
  if (claimed.kind === 'date') return compareDates(claimed, found);
  if (claimed.kind === 'version') return compareVersions(claimed, found);
  if (isAmount(claimed)) return compareAmounts(claimed, found);
  return claimed.value === found.value ? 'equal' : 'conflicts';
}

/** Tables and records keep the unit in a header, so a bare number can match what has one. */
function compareAcrossKinds(claimed: Quantity, found: Quantity): Comparison {
  // The words after an age, as in "children under six enter free", are not its noun.
  const isBare = ({ kind, nouns, bound }: Quantity, { unit }: Quantity) =>
    kind === 'number' && (!nouns || !unit || (bound && unit.id === 'year'));
  const pair = [claimed, found];
  const degrees = pair.map(dimension).sort().join() === 'degrees,temperature';
  if (degrees) return compareAmounts(withoutUnit(claimed), withoutUnit(found));
  const [plain, other] = isBare(claimed, found) || claimed.kind === 'ordinal' ? [claimed, found] : [found, claimed];
  if (plain.kind === 'ordinal') return plain.value === other.day?.value ? 'equal' : 'unrelated';
  if (!isBare(plain, other)) return 'unrelated';
  if (isAmount(other)) {
    const isSame = plain.value === writtenAmount(other);
    return isSame && compareAmounts(withoutUnit(claimed), withoutUnit(found)) === 'equal' ? 'equal' : 'unrelated';
  }
  if (other.kind === 'version') return other.label === String(plain.value) ? 'equal' : 'unrelated';
  if (plain.nouns || isBounded(plain)) return 'unrelated';
  if (other.kind === 'time')
    return plain.value <= 24 && (plain.value * 60) % 720 === other.value % 720 ? 'compatible' : 'unrelated';
  return other.kind === 'ordinal' && other.value === plain.value ? 'compatible' : 'unrelated';
}

function withoutUnit(quantity: Quantity): Quantity {
  return {
    ...quantity,
    value: writtenAmount(quantity),
    step: quantity.step / (quantity.unit?.factor ?? 1),
    unit: undefined,
  };
}

function compareAmounts(claimed: Quantity, found: Quantity): Comparison {
  const [wanted, given] = [direction(claimed), direction(found)];
  const isStrict = claimed.bound === 'more' || claimed.bound === 'less';
  if (claimed.value === found.value) {
    if (wanted * given < 0 || (isStrict && !found.bound)) return 'conflicts';
    return isStrict && wanted !== given ? 'compatible' : 'equal';
  }
  const holds = Math.sign(found.value - claimed.value) === wanted;
  if (wanted) {
    // Two limits must agree: "up to 140 km" follows from "up to 95 km" in logic only.
    const areLimits = wanted === given && claimed.bound !== 'more';
    if (areLimits) return isConverted(claimed, found) ? 'compatible' : 'conflicts';
    // "Up to 250 GB" promises that about so much can be had.
    const isOverstated = claimed.bound === 'at-most' && found.value < claimed.value * NEAR_LIMIT;
    return (holds && !isOverstated) || (!isStrict && isConverted(claimed, found)) ? 'compatible' : 'conflicts';
  }
  if (roundsTo(claimed, found.value) || isConverted(claimed, found)) return 'compatible';
  const isLoose =
    claimed.bound === 'about' || found.bound === 'about' || (found.bound === 'more' && claimed.value > found.value);
  return isLoose && gap(claimed, found.value) <= LEEWAY ? 'compatible' : 'conflicts';
}

/** Relative, and in the claim's own unit, since the zero of a temperature scale is arbitrary. */
function gap(claimed: Quantity, value: number): number {
  return Math.abs(claimed.value - value) / Math.abs(value - (claimed.unit?.offset ?? 0));
}

function isConverted(claimed: Quantity, found: Quantity): boolean {
  if (claimed.kind !== 'measure' || claimed.unit?.id === found.unit?.id) return false;
  const distance = Math.abs(claimed.value - found.value);
  return (
    roundsTo(claimed, found.value) || (distance <= found.step / 2 && gap(claimed, found.value) <= CONVERSION_LEEWAY)
  );
}

/** Whether `value` is what the claim says, at the claim's precision. */
export function roundsTo(claimed: Quantity, value: number): boolean {
  const amount = Math.abs(writtenAmount(claimed));
  // The zeros of "12,000" are rounding, as long as two figures are left; those of "200" may well be exact.
  let zeros = amount >= 1000 && !claimed.scale ? 10 ** (Math.floor(Math.log10(amount)) - 1) : 0;
  while (zeros >= 1 && amount % zeros) zeros /= 10;
  const step = Math.max(claimed.step, zeros >= 10 ? zeros * (claimed.unit?.factor ?? 1) : 0);
  return (
    claimed.value === value || (Math.abs(claimed.value - value) <= step * 0.500001 && gap(claimed, value) <= LEEWAY)
  );
}

export const DATE_FIELDS = ['year', 'month', 'day'] as const;

/** A claim that is more specific than the evidence is neither borne out nor contradicted by it. */
function compareDates(claimed: Quantity, found: Quantity): Comparison {
  const shared = DATE_FIELDS.filter((field) => claimed[field] && found[field]);
  if (!shared.length) return 'unrelated';
  if (isBounded(claimed) && direction(claimed) !== direction(found)) {
    const field = shared.find((name) => claimed[name]?.value !== found[name]?.value);
    // "Before 31 March" is how people also put "by 31 March".
    if (!field) return isBounded(found) ? 'conflicts' : 'compatible';
    return Math.sign((found[field]?.value ?? 0) - (claimed[field]?.value ?? 0)) === direction(claimed)
      ? 'compatible'
      : 'conflicts';
  }
  if (claimed.year && found.year && (claimed.step > 1 || found.step > 1)) {
    const offset = found.year.value - claimed.year.value;
    if (offset >= claimed.step || -offset >= found.step) return 'conflicts';
    return claimed.step >= found.step ? 'equal' : 'unrelated';
  }
  if (shared.some((field) => claimed[field]?.value !== found[field]?.value)) return 'conflicts';
  if (DATE_FIELDS.every((field) => found[field] || !claimed[field])) return 'equal';
  // Sources often leave out the year that an answer fills in.
  return claimed.day && found.day ? 'compatible' : 'unrelated';
}

function compareVersions({ label: claimed = '' }: Quantity, { label: found = '' }: Quantity): Comparison {
  if (trimVersion(claimed) === trimVersion(found)) return 'equal';
  return found.startsWith(`${claimed}.`) ? 'compatible' : 'conflicts';
}

export const trimVersion = (label: string) => label.replace(/(\.0)+$/, '');
