import type { EvidenceQuery, Origin, Passage } from '../domain/evidence.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import { findTerms } from '../tools/text/words.ts';
import { type Argument, type JudgeOptions, judgeClaim } from './judge.ts';

export interface Weighed {
  /** The argument that stands; in a tie, the one against the claim. */
  winner: Argument;
  /** The document that says otherwise, and why it lost; `tie` when it did not. */
  opponent?: { argument: Argument; lostOn: 'authority' | 'recency' | 'tie' };
}

/** A document speaks to a claim when a passage has half of its words, and this share of what the best passage has. */
const RIVAL_SHARE = 0.6;
const MAX_RIVALS = 4;
const CONVINCED = 0.8;

/** Judges a claim on all its evidence and, where several documents each speak to it, lets them compete. */
export async function weighEvidence(
  query: EvidenceQuery,
  passages: Passage[],
  options: JudgeOptions,
): Promise<Weighed> {
  const joint = await judgeClaim(query, passages, options);
  const rivals = joint.verdict === 'no-claim' ? [] : findRivals(query, joint);
  if (rivals.length < 2) return { winner: joint };

  const byRival = (rival: Origin) => passages.filter(({ origin }) => origin === rival);
  const each = await Promise.all(rivals.map((rival) => judgeClaim(query, byRival(rival), options)));
  const pros = each.filter(({ verdict, judgement }) => verdict === 'supported' && judgement.supported >= CONVINCED);
  const [pro] = pros;
  if (!pro) return { winner: joint };
  const cons = each.filter(
    (one) => one.verdict === 'refuted' && one.judgement.refuted >= CONVINCED && isAsSpecific(one, pro),
  );
  const [con] = cons;
  if (!con) return { winner: joint.verdict === 'supported' ? joint : pro };
  return prevail(pros, cons) ?? prevail(cons, pros) ?? { winner: con, opponent: { argument: pro, lostOn: 'tie' } };
}

/** A side wins when one of its arguments outranks every one against it. */
function prevail(side: Argument[], others: Argument[]): Weighed | undefined {
  const winner = side.find((one) => others.every((other) => outranks(originOf(one), originOf(other))));
  const [argument] = others;
  if (!winner || !argument) return undefined;
  const lostOn = originOf(winner).authority > originOf(argument).authority ? 'authority' : 'recency';
  return { winner, opponent: { argument, lostOn } };
}

/** By authority, then by date; an undated document is neither older nor newer than another. */
function outranks(a: Origin, b: Origin): boolean {
  return a.authority === b.authority ? timeOf(a) > timeOf(b) : a.authority > b.authority;
}

/** The documents to hear, highest standing first. Copies of one text count once. */
function findRivals({ statement, language }: EvidenceQuery, { frame }: Argument): Origin[] {
  // Numbers are left out of the count, since the document that refutes one lacks it.
  const words = new Set([...findTerms(statement, language)].filter((term) => !/^\d/.test(term)));
  const best = new Map<Origin, { passage: Passage; count: number; held: string }>();
  let most = 0;
  for (const { passage, terms } of frame.matches.all) {
    const count = terms.filter((term) => words.has(term)).length;
    most = Math.max(most, count);
    if (count <= (best.get(passage.origin)?.count ?? 0)) continue;
    const held = terms.filter((term) => words.has(term) || term.startsWith('=')).join();
    best.set(passage.origin, { passage, count, held });
  }
  const ranked = [...best.values()]
    .filter(({ count }) => count >= Math.max(words.size / 2, RIVAL_SHARE * most))
    .sort((a, b) => byStanding(a.passage.origin, b.passage.origin) || b.count - a.count);
  const distinct = firstOfEach(ranked, ({ passage }) => passage.text);
  // Documents that hold the same words and values likely agree, and must not crowd out one that differs.
  const heard = new Set([...new Set([...firstOfEach(distinct, ({ held }) => held), ...distinct])].slice(0, MAX_RIVALS));
  return distinct.flatMap((rival) => (heard.has(rival) ? rival.passage.origin : []));
}

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** A document about something else, such as another model or a namesake, lacks words of the claim that the other has. */
function isAsSpecific(con: Argument, pro: Argument): boolean {
  const { statement, language, evidenceTerms } = con.frame.input;
  const [contested] = findSuspects(statement, language, con.judgement).sort((a, b) => b.suspicion - a.suspicion);
  const atIssue = findTerms(contested ? sliceOf(statement, contested) : '', language);
  const missing = pro.frame.input.evidenceTerms.filter((term) => !evidenceTerms.includes(term));
  const subject = findTerms(originOf(pro).title ?? '', language);
  const beside = missing.filter((term) => !atIssue.has(term));
  return !missing.some((term) => subject.has(term)) && 4 * beside.length <= evidenceTerms.length;
}

function originOf({ frame }: Argument): Origin {
  return (frame.chosen[0] as Passage).origin;
}

/** Not a number when there is no date. */
function timeOf({ date = '' }: Origin): number {
  return Date.parse(date);
}

function byStanding(a: Origin, b: Origin): number {
  return b.authority - a.authority || (timeOf(b) || 0) - (timeOf(a) || 0);
}
