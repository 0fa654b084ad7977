import type { Passage } from '../domain/evidence.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { DAY_MS, type Period, readIsoDate, writePeriod } from '../tools/moments/calendar.ts';
import { isChangeable, periodOfPassage, saysNow, timeOf } from '../tools/moments/changeable.ts';
import type { Judged } from './assess.ts';
import { candidatesFor } from './candidates.ts';
import type { Argument } from './judge.ts';

/** In days. */
const OLD = 366;

export function isOldOn(asOf: string | undefined, period: Period): boolean {
  return (asOf ? readIsoDate(asOf).first : Math.floor(Date.now() / DAY_MS)) - period.last > OLD;
}

/** Old evidence refutes a price, a count or an office no less, but its value may be staler than the answer's. */
export function holdIfOutdated(
  { query, winner, opponent }: Pick<Judged, 'query' | 'winner' | 'opponent'>,
  closedWorld: boolean,
  asOf: string | undefined,
): Argument {
  // An answer that agrees with an even older source is the staler of the two.
  if (winner.verdict !== 'refuted' || opponent?.lostOn === 'recency') return winner;
  const isOld = (period: Period | undefined) => period && isOldOn(asOf, period);
  if (!winner.frame.chosen.some((passage) => isOld(periodOfPassage(passage)))) return winner;

  const bases = candidatesFor({ query, winner }).flatMap(({ basis }) => basis?.passage ?? []);
  const refuting = bases[0] ?? (winner.frame.chosen[0] as Passage);
  const dated = periodOfPassage(refuting);
  const isFresh = (period: Period | undefined) => period && !isOld(period);
  const hasFresher = bases.some((other) => other.origin !== refuting.origin && isFresh(periodOfPassage(other)));
  if (!dated || !isOld(dated) || hasFresher) return winner;

  const { statement, language } = query;
  // A caller's own sources are the truth, unless the caller or the answer speaks of a later day than they do.
  const isReport = closedWorld && !asOf && (!saysNow(statement) || saysNow(refuting.text));
  const mayHaveChanged = findSuspects(statement, language, winner.judgement).some((suspect) => {
    if (!isChangeable(statement, suspect, language)) return false;
    const time = timeOf(statement, suspect, language);
    return time === 'present' ? !isReport : time !== 'past' && time.first - dated.last > OLD;
  });
  if (!mayHaveChanged) return winner;
  const age = refuting.origin.private ? 'is over a year old' : `dates from ${writePeriod(dated, 'en')}`;
  return { ...winner, held: true, note: `That evidence ${age}, and this may have changed since.` };
}
