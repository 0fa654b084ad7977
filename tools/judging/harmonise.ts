import type { Pair } from '../../domain/encoder.ts';
import type { JudgeInput } from '../../domain/judge.ts';
import type { Range } from '../../domain/text.ts';
import { compareQuantities, isBounded } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { isAmount, type Quantity } from '../quantities/quantity.ts';
import { applyEdits } from '../text/edits.ts';
import { sliceOf } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';

const UNKNOWN_FIELD = /(?<=[:;.] |^)[^:;.]{1,40}: unknown(?:; |\.(?: |$))/g;

/**
 * The pair that the model reads. It cannot tell that 1500 g is 1.5 kg, or 17:00 is 5 pm, so the premise's values are
 * written the way the statement writes them. It also reads a null field as false, so those are left out.
 */
export function harmonise({ statement, language, premise, premiseLanguage }: JudgeInput): Pair {
  const claimed = findQuantities(statement, language);
  const usesMeridiem = claimed.some(({ kind, meridiem }) => kind === 'time' && meridiem);
  const edits = (claimed.length ? findQuantities(premise, premiseLanguage) : []).flatMap((found) => {
    if (usesMeridiem && found.hour && found.minute && !found.meridiem && !found.alternative) {
      const seconds = /^:\d\d/.exec(premise.slice(found.minute.end, found.minute.end + 3))?.[0] ?? '';
      return [
        { start: found.hour.start, end: found.minute.end + seconds.length, replacement: twelveHourClock(found.value) },
      ];
    }
    const twin = claimed.find((quantity) => standsFor(quantity, found));
    return twin ? [{ ...coreOf(found), replacement: sliceOf(statement, coreOf(twin)) }] : [];
  });
  return { premise: applyEdits(premise, edits).replace(UNKNOWN_FIELD, ''), hypothesis: statement };
}

/** Whether the premise has this term in the name of a null field, and nowhere else. */
export function isOnlyUnknown(term: string, { premise, language }: JudgeInput): boolean {
  const has = (text: string) => findTerms(text, language).has(term);
  return premise.includes(': unknown') && has(premise) && !has(premise.replace(UNKNOWN_FIELD, ''));
}

function standsFor(claimed: Quantity, found: Quantity): boolean {
  if (!isAmount(found) || claimed.kind !== found.kind || claimed.range || found.range) return false;
  const result = compareQuantities(claimed, found);
  return result === 'equal' || (result === 'compatible' && !isBounded(claimed) && !isBounded(found));
}

/** The number with its scale and unit, without "about" or "more than". */
function coreOf(quantity: Quantity): Range {
  const parts = [quantity.number ?? quantity, quantity.scale, quantity.unit].flatMap((part) => part ?? []);
  return {
    start: Math.max(quantity.start, Math.min(...parts.map(({ start }) => start))),
    end: Math.min(quantity.end, Math.max(...parts.map(({ end }) => end))),
  };
}

function twelveHourClock(minutes: number): string {
  const hour = Math.floor(minutes / 60) % 24;
  const minute = minutes % 60 ? `:${String(minutes % 60).padStart(2, '0')}` : '';
  return `${hour % 12 || 12}${minute} ${hour < 12 ? 'am' : 'pm'}`;
}
