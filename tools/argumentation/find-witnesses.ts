import type { Preference } from '../../domain/argument.ts';
import type { EvidenceQuery, Origin, Passage } from '../../domain/evidence.ts';
import type { Match } from '../evidence/match-passages.ts';
import { groupBy } from '../lists/group-by.ts';
import { sameNoun } from '../quantities/compare-quantities.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { quantityKey } from '../quantities/quantity-key.ts';
import { findNames } from '../text/find-names.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { findTerms } from '../text/words.ts';
import { differInFigure, narrowing, type Scoped } from './compare-scopes.ts';
import { byStanding } from './prefer.ts';
import { readScope, type Scope, scopeOf } from './read-scope.ts';

/** A document that speaks to a claim or, where one holds a rule and its exception, each of the two. */
export interface Witness extends Scoped {
  /** Its passage that comes closest to the claim. */
  lead: Passage;
  /** What it is judged on. */
  passages: Passage[];
  /** The other documents that have its lead. */
  copies: Origin[];
}

/** `count` is how many of the claim's words it has; `held` adds the claim's values. */
type Lead = { passage: Passage; count: number; held: string; score: number };

/** A document speaks to a claim when a passage has half of its words, and this share of what the best passage has. */
const SHARE_OF_BEST = 0.6;
const ROLE = /^(?:The|Our) [^,]{1,60} is \p{Lu}|^[^,]{1,60} is (?:now )?(?:the|our) /u;
const MAX_DOCUMENTS = 4;
/** How many of the closest passages are searched for a rule or an exception, its share of the claim's words, and how many are heard. */
const PARTNERS = { searched: 8, share: 1 / 3, heard: 2 };

/** Highest standing first, in an order that does not depend on that of the sources. Copies of one text count once. */
export function findWitnesses({ statement, language }: EvidenceQuery, all: Match[], order: Preference[]): Witness[] {
  // Numbers are left out of the count, since the document that refutes one lacks it.
  const words = new Set([...findTerms(statement, language)].filter((term) => !/^\d/.test(term)));
  const standing = byStanding(order);
  const closest = all
    .map(({ passage, terms, score }): Lead => {
      const held = terms.filter((term) => words.has(term) || term.startsWith('=')).join();
      return { passage, held, score, count: terms.filter((term) => words.has(term)).length };
    })
    .filter(({ count }) => count > 0)
    .sort(
      (a, b) =>
        b.count - a.count ||
        b.score - a.score ||
        standing(a.passage.origin, b.passage.origin) ||
        byText(a.passage, b.passage),
    );
  const enough = Math.max(words.size / 2, SHARE_OF_BEST * (closest[0]?.count ?? 0));
  const namesAnother = createRoleTest(statement, language);
  const ranked = (leads: Lead[]) => leads.toSorted((a, b) => standing(a.passage.origin, b.passage.origin));
  const wording = ({ passage, held }: Lead) => `${held} ${passage.text}`;

  const speaking = firstOfEach(closest, ({ passage }) => passage.origin).filter(
    (lead) => lead.count >= enough || namesAnother(lead.passage),
  );
  const distinct = firstOfEach(ranked(speaking), wording);
  // Documents with the same figures, or the same of the claim's words, likely agree, and must not crowd out one that differs.
  const varied = [
    firstOfEach(distinct, ({ passage }) => gistOf(passage, language)),
    firstOfEach(distinct, ({ held }) => held),
    distinct,
  ].flat();
  const heard = [...new Set(varied)].slice(0, MAX_DOCUMENTS);
  // A general rule has few of the words of a claim about its exception, and may stand in the same document.
  const { figures } = readScope(statement, language);
  const partners = firstOfEach(ranked(closest.slice(0, PARTNERS.searched)), wording)
    .filter((other) => other.count >= (figures.length ? PARTNERS.share * words.size : enough))
    .filter((other) => !heard.some((one) => wording(one) === wording(other)))
    .filter((other) => heard.some((one) => areRuleAndException(one.passage, other.passage, figures, language)))
    .slice(0, PARTNERS.heard);

  const leads = ranked([...heard, ...partners]);
  const documents = groupBy(all, ({ passage }) => passage.origin);
  return leads.map((lead) => {
    const { origin } = lead.passage;
    const own = documents.get(origin) ?? [];
    const alike = closest.filter((other) => wording(other) === wording(lead)).map(({ passage }) => passage.origin);
    return {
      origin,
      lead: lead.passage,
      scope: scopeOf(lead.passage, language),
      known: new Set(own.flatMap(({ terms }) => terms)),
      passages: own.flatMap(({ passage }) =>
        leads.some((other) => other !== lead && other.passage === passage) ? [] : passage,
      ),
      copies: [...new Set(alike)].filter((other) => other !== origin),
    };
  });
}

/** A role has one holder at a time, so "Bob Reyes is the CEO" speaks to "The CEO is Ann Holt" with few of its words. */
function createRoleTest(statement: string, language: string): (passage: Passage) => boolean {
  const roles = (ROLE.test(statement) ? findNames(statement, language) : [])
    .map(({ start, end }) => [...findTerms(`${statement.slice(0, start)} ${statement.slice(end)}`, language)])
    .filter((role) => role.length > 1);
  return (passage) =>
    roles.some(
      (role) => ROLE.test(passage.text) && role.every((term) => scopeOf(passage, language).words.includes(term)),
    );
}

/** They differ on a figure of the claim's kind or, where it has none, one denies what the other says. */
function areRuleAndException(a: Passage, b: Passage, claimed: Quantity[], language: string): boolean {
  const [one, other] = [a, b].map((passage) => {
    const scope = scopeOf(passage, language);
    return { ...scope, figures: scope.figures.filter((found) => claimed.some((figure) => sameNoun(figure, found))) };
  }) as [Scope, Scope];
  const differ = claimed.length ? differInFigure(one, other) : hasNegation(a.text) !== hasNegation(b.text);
  return differ && narrowing(one, other).length > 0 !== narrowing(other, one).length > 0;
}

function gistOf(passage: Passage, language: string): string {
  return [hasNegation(passage.text), ...scopeOf(passage, language).figures.map(quantityKey)].join();
}

/** Of two copies, the one that may be quoted comes first. */
function byText(a: Passage, b: Passage): number {
  const keyOf = ({ text, origin }: Passage) => [text, origin.private, origin.title, origin.url, origin.date].join('\n');
  return Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b));
}

function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first as Item);
}
