import { compareQuantities } from '../../../quantities/compare-quantities.ts';
import type { Quantity } from '../../../quantities/quantity.ts';
import { agreement, type Grounds, isRecord } from '../grounds.ts';

export function fits(claimed: Quantity, found: Quantity): boolean {
  return ['equal', 'compatible'].includes(compareQuantities(claimed, found));
}

/** The claim's values that a telling passage states in like surroundings, each with the passage's own. */
export function pinnedValues({ claim, passages, sources }: Grounds): { claimed: Quantity; found: Quantity }[] {
  const inRecord = sources.some(isRecord);
  return claim.quantities.flatMap((claimed) => {
    // "One" and "first" are as often figures of speech, and a weekday in a range or a record has true neighbours.
    const isLoose = claimed.kind === 'weekday' ? inRecord || claimed.range : claimed.number?.value === 1;
    const isRepeated = claim.quantities.some((other) => other !== claimed && fits(other, claimed));
    const isLabel = /(?:passage|step|source)s? $/i.test(claim.text.slice(0, claimed.start));
    if (isLoose || isRepeated || isLabel || claimed.compound) return [];
    const least = inRecord && claimed.kind === 'time' ? 0 : inRecord ? 0.7 : 1.2;
    const found = passages.flatMap((passage) =>
      passage.quantities.filter(
        (value) => compareQuantities(claimed, value) === 'equal' && agreement(claim, claimed, passage, value) >= least,
      ),
    )[0];
    return found ? [{ claimed, found }] : [];
  });
}
