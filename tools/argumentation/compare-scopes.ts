import type { Origin } from '../../domain/evidence.ts';
import { compareQuantities } from '../quantities/compare-quantities.ts';
import { findTerms } from '../text/words.ts';
import { isNewer } from './prefer.ts';
import type { Scope } from './read-scope.ts';

export interface Scoped {
  origin: Origin;
  scope: Scope;
  /** The claim's terms that its document has anywhere. */
  known: ReadonlySet<string>;
}

/** Words for all whom a rule is addressed to. */
const PUBLIC = findTerms(
  'guests customers visitors clients users passengers patients shoppers buyers people everyone',
  'en',
);

/** Whether `exception` speaks of the claim's own product, plan, place or year, and `rule` of such things at large. */
export function isMoreSpecific(exception: Scoped, rule: Scoped, claim: Scope): boolean {
  if (areVersions(exception.origin, rule.origin)) return false;
  // A document need not repeat in every sentence whose prices it lists.
  const isImplied = (term: string) =>
    exception.origin !== rule.origin && claim.names.includes(term) && rule.known.has(term);
  const extra = [...narrowing(claim, rule.scope), ...(isRuleFor(rule.scope, claim) ? claim.years : [])];
  return extra.some((term) => exception.scope.terms.has(term) && !rule.scope.terms.has(term) && !isImplied(term));
}

/** The words by which `narrow` picks out some of what `rule` is about; none when `rule` is about something else. */
export function narrowing(narrow: Scope, rule: Scope): string[] {
  const picks = [...new Set([...narrow.subject, ...narrow.limits])];
  // "Employees" says no more than "you".
  const isRenaming = !rule.subject.length && picks.length < 2 && !narrow.names.length;
  return isRenaming || !isRuleFor(rule, narrow) ? [] : picks.filter((term) => !rule.terms.has(term));
}

/** A newer "Parking for guests costs $8" is likelier a new price than an exception to "Parking costs $5". */
export function mayRestate(newer: Scoped, rule: Scoped, claim: Scope): boolean {
  const extra = narrowing(newer.scope, rule.scope).filter((term) => !claim.terms.has(term));
  return isNewer(newer.origin, rule.origin) && extra.length > 0 && extra.every((term) => PUBLIC.has(term));
}

/** A rule has no subject, name or year of its own beside those of the case; a paraphrase or a sibling has. */
function isRuleFor(rule: Scope, { terms }: Scope): boolean {
  return [...(rule.isUniversal ? [] : rule.subject), ...rule.names, ...rule.years].every((term) => terms.has(term));
}

/** Whether both give a figure of one kind, and none that they agree on. Dates say when, so they are left out. */
export function differInFigure(a: Scope, b: Scope): boolean {
  const results = a.figures.flatMap((one) => b.figures.map((other) => compareQuantities(one, other)));
  return results.includes('conflicts') && !results.includes('equal');
}

/** A later edition replaces the whole of an earlier one, exceptions and all. */
export function areVersions(a: Origin, b: Origin): boolean {
  return !!a.title && a.title === b.title && (isNewer(a, b) || isNewer(b, a));
}
