import type { ChangeDesc } from '@codemirror/state';
import type { Manipulation } from '../../../domain/manipulation.ts';
import type { Claim, Edit } from '../../../domain/report.ts';
import type { Range, Replacement } from '../../../domain/text.ts';
import { mergeRanges, overlaps } from '../../../tools/text/ranges.ts';

/** A claim at its present place in the draft. The spans inside `claim` are those of the request that found it. */
export interface Finding extends Range {
  id: string;
  claim: Claim;
}

export type Change = Replacement & Pick<Edit, 'kind'> & { old: string };

/** The edits that one fault caused, which stand or fall together. Its range is that of the fault's sentence. */
export interface Suggestion extends Range {
  changes: Change[];
}

export interface Flag extends Range {
  id: string;
  manipulation: Manipulation;
}

/** All that is known of a draft. Each list is in reading order. */
export interface Review {
  findings: Finding[];
  suggestions: Suggestion[];
  flags: Flag[];
  /** These outlive a suggestion, so that a new check does not ask again. */
  rejected: Replacement[];
  /** What has yet to be checked. */
  stale: Range[];
}

export const EMPTY_REVIEW: Review = { findings: [], suggestions: [], flags: [], rejected: [], stale: [] };

export const inOrder = <Item extends Range>(items: Item[]) => items.toSorted((a, b) => a.start - b.start);

export const contains = (outer: Range, inner: Range) => outer.start <= inner.start && inner.end <= outer.end;

export const isSameChange = (a: Replacement, b: Replacement) =>
  a.start === b.start && a.end === b.end && a.replacement === b.replacement;

/** Text that is put in at either end stays outside. */
export function moveRange<Item extends Range>(item: Item, changes: ChangeDesc): Item {
  const end = changes.mapPos(item.end, -1);
  return { ...item, start: Math.min(changes.mapPos(item.start, 1), end), end };
}

/** Follows a change of the draft. What it touched is forgotten, and waits to be checked again. */
export function moveReview(review: Review, changes: ChangeDesc): Review {
  if (changes.empty) return review;
  const changed: Range[] = [];
  const written: Range[] = [];
  changes.iterChangedRanges((start, end, from, to) => {
    changed.push({ start, end });
    // With the character before, a deletion has a length, and a paragraph that was split has both its halves.
    written.push({ start: Math.max(0, from - 1), end: Math.min(Math.max(1, to), changes.newLength) });
  });

  const lost = [...review.stale];
  const keep = <Item extends Range>(items: Item[], partsOf = (item: Item): Range[] => [item]) =>
    items.flatMap((item) => {
      const parts = partsOf(item);
      if (!parts.some((part) => changed.some((range) => overlaps(part, range)))) return moveRange(item, changes);
      lost.push(...parts);
      return [];
    });
  const kept = {
    findings: keep(review.findings),
    suggestions: keep(review.suggestions, (one) => [one, ...one.changes]).map((one) => ({
      ...one,
      changes: one.changes.map((change) => moveRange(change, changes)),
    })),
    flags: keep(review.flags),
    rejected: keep(review.rejected),
  };
  const moved = lost.map(({ start, end }) => ({ start: changes.mapPos(start, -1), end: changes.mapPos(end, 1) }));
  return { ...kept, stale: mergeRanges([...moved, ...written].filter(({ start, end }) => start < end)) };
}

/** Puts findings in place of those under them. A sentence keeps its id, and so its card and the focus in it. */
export function withFindings(review: Review, findings: Finding[], within: Range[] = findings): Review {
  const others = review.findings.filter((old) => !within.some((range) => overlaps(old, range)));
  const named = findings.map((one) => ({
    ...one,
    id: review.findings.find(({ start, end }) => start === one.start && end === one.end)?.id ?? one.id,
  }));
  return { ...review, findings: inOrder([...others, ...named]) };
}

/** Puts what a check has found in `range` in place of what was known of it. */
export function withResults(review: Review, range: Range, found: Review): Review {
  const suggestions = review.suggestions
    .filter((old) => !overlaps(old, range))
    .map((old) => ({ ...old, changes: old.changes.filter((change) => !overlaps(change, range)) }))
    .filter(({ changes }) => changes.length);
  return {
    ...withFindings(review, found.findings, [range]),
    suggestions: inOrder([...suggestions, ...found.suggestions]),
  };
}

/** Ends a check of `range`. What was typed while it ran is in `found.stale`. */
export function withFinalResults(review: Review, range: Range, found: Review): Review {
  const left = review.stale.flatMap(({ start, end }) => [
    { start, end: Math.min(end, range.start) },
    { start: Math.max(start, range.end), end },
  ]);
  return {
    ...withResults(review, range, found),
    flags: inOrder([...review.flags.filter((old) => !overlaps(old, range)), ...found.flags]),
    stale: mergeRanges([...left.filter(({ start, end }) => start < end), ...found.stale]),
  };
}

/** Without those that were typed against since they were checked, as "$4" is on its way to "$40". */
export const settledFindings = ({ findings, stale }: Review) =>
  findings.filter((one) => !stale.some(({ start, end }) => start <= one.end && one.start <= end));

/** The words at fault, at their present place. */
export function suspectsOf({ start, claim }: Finding): Range[] {
  const shift = start - claim.span.start;
  return claim.suspects.map((suspect) => ({ start: suspect.start + shift, end: suspect.end + shift }));
}
