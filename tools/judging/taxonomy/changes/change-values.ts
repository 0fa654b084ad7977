import type { Replacement } from '../../../../domain/text.ts';
import { compareQuantities, direction, sameSort } from '../../../quantities/compare-quantities.ts';
import { isDerivable } from '../../../quantities/derive-quantity.ts';
import { findQuantities } from '../../../quantities/find-quantities.ts';
import { isAmount, type Quantity } from '../../../quantities/quantity.ts';
import { restateQuantity } from '../../../quantities/restate-quantity.ts';
import { applyEdits } from '../../../text/edits.ts';
import { overlaps } from '../../../text/ranges.ts';
import { type Change, pick, type Rule } from '../change.ts';
import { agreement, type Grounds, isMoment, isRecord } from '../grounds.ts';
import { otherUnit, otherValue } from './other-value.ts';
import { fits, pinnedValues } from './pinned-values.ts';

type Alter = (grounds: Grounds, claimed: Quantity, random: () => number) => Replacement | undefined;

const changing =
  (wanted: (quantity: Quantity) => boolean, alter: Alter, isBorrowed = false): Rule =>
  (grounds, random) =>
    pinnedValues(grounds).flatMap(({ claimed, found }): Change[] => {
      const { claim, language, sources, passages } = grounds;
      const edit = wanted(claimed) && alter(grounds, claimed, random);
      if (!edit) return [];
      const written = { start: edit.start, end: edit.start + edit.replacement.length };
      const wrong = findQuantities(applyEdits(claim.text, [edit]), language).find((value) => overlaps(value, written));
      if (!wrong || compareQuantities(wrong, found) !== 'conflicts' || !isFalsified(claimed, found, wrong)) return [];
      const byAccident = sources.some((source) =>
        source.quantities.some(
          (value) => fits(wrong, value) && (!isBorrowed || agreement(claim, claimed, source, value) > 1),
        ),
      );
      if (byAccident || isDerivable(wrong, passages[0]?.quantities ?? [])) return [];
      const label = direction(claimed) || direction(found) ? 'faulty' : 'refuted';
      const altered = isBorrowed || label === 'faulty' ? undefined : restateSources(grounds, claimed, wrong);
      return [{ class: isMoment(claimed) ? 'date' : 'number', label, edits: [edit], sources: altered, faults: [edit] }];
    });

/** A weaker bound or a narrower range still holds, and an estimate allows for a near miss. */
function isFalsified(claimed: Quantity, found: Quantity, wrong: Quantity): boolean {
  const isEstimate = isAmount(claimed) && [claimed.bound, found.bound].includes('about');
  if (isEstimate && Math.abs(wrong.value / claimed.value - 1) < 0.25) return false;
  const { range } = claimed;
  if (range && (range.side === 'from' ? wrong.value >= range.to : wrong.value <= range.from)) return false;
  const outward =
    range && isAmount(claimed) ? (range.side === 'from' ? -1 : 1) : direction(claimed) || direction(found);
  return !outward || Math.sign(wrong.value - claimed.value) === outward;
}

/** Every mention must change, or one would be left to support the old value. */
function restateSources({ sources, language }: Grounds, old: Quantity, wrong: Quantity): string[] | undefined {
  const edits = sources.map(({ text, quantities }) =>
    quantities.filter((value) => fits(old, value)).map((value) => restateQuantity(text, value, wrong, language)),
  );
  if (!edits.flat().length || edits.flat().includes(undefined)) return undefined;
  return sources.map(({ text }, at) => applyEdits(text, edits[at]?.filter((edit) => edit !== undefined) ?? []));
}

const nudge: Alter = ({ claim, language }, claimed, random) => otherValue(claim.text, claimed, language, random);

const borrow: Alter = ({ claim, language, sources }, claimed, random) => {
  const others = sources
    .flatMap((source) => (isRecord(source) ? [] : source.quantities))
    .filter((value) => sameSort(claimed, value) && value.number?.value !== 1 && !value.range && !value.bound);
  const other = pick(others, random);
  return other && restateQuantity(claim.text, claimed, other, language);
};

export const changeNumber = changing((value) => !isMoment(value), nudge);
export const changeDate = changing(isMoment, nudge);
export const changeUnit = changing(isAmount, ({ claim, language }, claimed, random) =>
  otherUnit(claim.text, claimed, language, random),
);
/** Puts in a value that the source gives for something else. */
export const borrowValue = changing(() => true, borrow, true);
