import type { Range, Replacement } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { lexiconFor } from '../quantities/lexicon.ts';
import { writeNumber } from '../quantities/write-number.ts';
import { agreeWith } from './agree-with.ts';
import { sliceOf } from './ranges.ts';
import type { Plan } from './removal-plan.ts';

/** The edit of a lead-in that counts its items, none if it does not count them, and undefined if it cannot be mended. */
export function recountLeadIn(
  { block, language, mayRestate }: Plan,
  leadIn: Range,
  count: { was: number; is: number },
): Replacement[] | undefined {
  const text = sliceOf(block, leadIn);
  const number = findQuantities(text, language).findLast(
    ({ kind, value, bound, range }) => kind === 'number' && value === count.was && !bound && !range,
  )?.number;
  if (!number) return [];
  const replacement = mayRestate && writeNumber(count.is, sliceOf(text, number), count.was, lexiconFor(language));
  const edit = replacement && agreeWith(text, { start: number.start, end: number.end, replacement }, language);
  return edit ? [{ ...edit, start: leadIn.start + edit.start, end: leadIn.start + edit.end }] : undefined;
}
