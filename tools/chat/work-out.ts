import type { Turn } from '../../domain/chat.ts';
import { toPeriod } from '../moments/calendar.ts';
import { sameSort } from '../quantities/compare-quantities.ts';
import { isDerivable } from '../quantities/derive-quantity.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { isAmount, type Quantity, tidy, writtenAmount } from '../quantities/quantity.ts';

const MONTH_SECONDS = (365.25 * 86_400) / 12;
const RECENT = { turns: 4, characters: 3000 };

/** The values that a reply's paragraph may have reckoned with: those that were said, and those that were given. */
export function operandsOf(turns: Turn[], paragraph: string, language: string) {
  const recent = (roles: Turn['role'][]) =>
    turns
      .filter(({ role }) => roles.includes(role))
      .slice(-RECENT.turns)
      .map(({ text }) => text.slice(0, RECENT.characters))
      .join('\n');
  return {
    dialogue: findQuantities(`${paragraph}\n${recent(['user', 'assistant'])}`, language),
    // A prompt's bare counts would explain nearly any small number by chance.
    context: [
      ...findQuantities(recent(['tool']), language),
      ...findQuantities(recent(['system']), language).filter(({ kind }) => kind !== 'number'),
    ],
  };
}

/** Whether one step of arithmetic leads from `anchor` to `claimed`. */
export function follows(claimed: Quantity, anchor: Quantity, said: Quantity[], given: Quantity[]): boolean {
  const known = [...said, ...given];
  const seconds = known.flatMap(({ unit, value }) => (unit?.dimension === 'duration' ? value : []));
  const bare = known.flatMap(({ kind, value }) => (kind === 'number' ? value : []));
  if (claimed.kind === 'time') {
    const minutes = Math.abs(claimed.value - anchor.value);
    return seconds.includes(minutes * 60) || bare.includes(minutes);
  }
  if (claimed.kind === 'date') {
    if (!claimed.day || !anchor.day) return false;
    const dayOf = ({ month, day }: Quantity) => toPeriod(2001, month?.value ?? 1, day?.value).first;
    const days = Math.abs(dayOf(claimed) - dayOf(anchor));
    // The last day of one thing is the eve of the next.
    return (days === 1 && given.length > 0) || seconds.includes(days * 86_400);
  }
  if (!isAmount(claimed) || !isAmount(anchor)) return false;
  const ratio = Math.max(claimed.value / anchor.value, anchor.value / claimed.value);
  // Ten working days are two weeks.
  if (claimed.unit?.dimension === 'duration' && claimed.unit.id !== anchor.unit?.id && ratio < 1.5) return true;
  const [from, to] = [writtenAmount(anchor), writtenAmount(claimed)];
  const steps = known.filter((one) => sameSort(claimed, one) || (one.kind === 'number' && anchor.kind === 'number'));
  const counts = (claimed.kind === 'money' ? known : []).filter((one) => isAmount(one) && one.kind !== 'money');
  return (
    steps.some((one) => writtenAmount(one) !== from && writtenAmount(one) === tidy(Math.abs(to - from))) ||
    counts.some((one) => tidy(from * writtenAmount(one)) === to || tidy(to * writtenAmount(one)) === from) ||
    isDerivable(claimed, [anchor, ...said.filter((one) => one.value !== anchor.value)])
  );
}

/** Whether a date lies some known number of months or years from the evidence's, as the end of a warranty does. */
export function endsTerm(claimed: Quantity, anchor: Quantity, known: Quantity[]): boolean {
  if (claimed.kind !== 'date' || anchor.kind !== 'date') return false;
  const monthOf = ({ year = anchor.year, month = anchor.month }: Quantity) =>
    12 * (year?.value ?? 0) + (month?.value ?? 0);
  const months = Math.abs(monthOf(claimed) - monthOf(anchor));
  return (
    months > 0 &&
    known.some(({ unit, value }) => unit?.dimension === 'duration' && tidy(value / MONTH_SECONDS) === months)
  );
}
