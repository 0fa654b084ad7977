import { findTerms } from '../text/words.ts';
import { areVersions, differInFigure, isMoreSpecific, mayRestate, narrowing, type Scoped } from './compare-scopes.ts';
import type { Scope } from './read-scope.ts';

export interface Objection extends Scoped {
  /** The terms of the claim that it most disputes. */
  atIssue: ReadonlySet<string>;
}

/**
 * Whether what seems to refute a claim is about another time, thing or case, and so is no argument at all. The
 * passages that support the claim show what it is about.
 */
export function isAstray(con: Objection, pros: Scoped[], claim: Scope): boolean {
  if (isOtherTime(con, claim) || isNamedSibling(con, claim)) return true;
  if (!pros.length || pros.some(({ origin }) => areVersions(origin, con.origin))) return false;
  return pros.some((pro) => isOtherCase(con, pro, claim)) || pros.every((pro) => hasOtherSubject(con, pro, claim));
}

/** A claim about a past year meets a passage about the present, or about another year. */
function isOtherTime({ origin, scope, atIssue }: Objection, claim: Scope): boolean {
  const [year] = claim.years;
  if (!year || claim.tense !== 'past' || claim.years.some((one) => scope.terms.has(one))) return false;
  if (scope.years.length) return claim.isDated && scope.isDated && differInFigure(claim, scope);
  if (scope.tense !== 'present' || origin.date?.startsWith(year)) return false;
  return claim.isDated || (!atIssue.has(year) && differInFigure(claim, scope));
}

/** Another model or plan, with its own figure. Had it the claim's figure, the claim would have the wrong name. */
function isNamedSibling({ scope, known }: Scoped, claim: Scope): boolean {
  const lacksName = claim.subject.some((term) => claim.names.includes(term) && !known.has(term));
  const hasName = scope.subject.some((term) => scope.names.includes(term) && !claim.terms.has(term));
  return lacksName && hasName && sharesSubject(scope, claim) && differInFigure(claim, scope);
}

/** An exception that the claim is not about, or how things stood before the rule. */
function isOtherCase(con: Scoped, rule: Scoped, claim: Scope): boolean {
  if (mayRestate(con, rule, claim)) return false;
  const { scope } = con;
  const isEarlier = (year: string) => !rule.origin.date || year < rule.origin.date.slice(0, 4);
  if (claim.tense === 'present' && scope.tense === 'past' && scope.years.some(isEarlier)) return true;
  const exception = claim.isDefinite || rule.scope.isDefinite ? { ...scope, subject: [] } : scope;
  return narrowing(exception, rule.scope).some((term) => !claim.terms.has(term));
}

/** A document about something else, such as a namesake, lacks words of the claim that the other has. */
function hasOtherSubject(con: Objection, pro: Scoped, claim: Scope): boolean {
  const held = claim.words.filter((term) => con.known.has(term));
  const missing = claim.words.filter((term) => pro.known.has(term) && !con.known.has(term));
  const [title, proTitle] = [titleOf(con, claim), titleOf(pro, claim)];
  // "Norrby shelf" beside "Stavik shelf"; but "Prices 2025" is no other thing than "Prices 2023".
  const isKin = (term: string) => proTitle.includes(term) || claim.subject.includes(term);
  const hasOwnTitle = title.some(isKin) && title.some((term) => !isKin(term) && !/^\d{4}$/.test(term));
  if (hasOwnTitle && missing.some((term) => claim.names.includes(term) && !con.atIssue.has(term))) return true;
  if (isMoreSpecific(pro, con, claim)) return false;
  if (missing.some((term) => proTitle.includes(term))) return true;
  if (!differInFigure(claim, con.scope))
    return 4 * missing.filter((term) => !con.atIssue.has(term)).length > held.length;

  // Another figure for the same subject is a disagreement, however it is worded.
  const own = con.scope.subject.filter((term) => !claim.terms.has(term) && !pro.scope.terms.has(term));
  const isSibling = own.some((term) => sharesSubject(con.scope, claim) || con.scope.names.includes(term));
  return claim.subject.some((term) => missing.includes(term))
    ? isSibling
    : !claim.subject.length && missing.length > held.length;
}

function sharesSubject(a: Scope, b: Scope): boolean {
  return a.subject.some((term) => b.subject.includes(term));
}

function titleOf({ origin }: Scoped, { language }: Scope): string[] {
  return [...findTerms(origin.title ?? '', language)];
}
