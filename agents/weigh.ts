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

/** A document speaks to a claim by itself when its best passage has this share of the best passage's score. */
const RIVAL_SCORE = 0.55;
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
  const [pro] = each.filter(({ judgement }) => judgement.supported >= CONVINCED).sort(byStanding);
  if (!pro) return { winner: joint };
  const [con] = each.filter((one) => one.judgement.refuted >= CONVINCED && isAsSpecific(one, pro)).sort(byStanding);
  if (!con) return { winner: joint.verdict === 'supported' ? joint : pro };

  const order = byStanding(pro, con);
  const lostOn = !order ? 'tie' : originOf(pro).authority === originOf(con).authority ? 'recency' : 'authority';
  const [winner, argument] = order < 0 ? [pro, con] : [con, pro];
  return { winner, opponent: { argument, lostOn } };
}

/** Copies of one text count once. */
function findRivals({ statement, language }: EvidenceQuery, { frame }: Argument): Origin[] {
  const terms = findTerms(statement, language);
  const ranked = frame.matches.all.toSorted(
    (a, b) => b.score - a.score || compareOrigins(a.passage.origin, b.passage.origin),
  );
  const rivals = new Map<Origin, string>();
  for (const { passage, score, terms: held } of ranked) {
    if (score < RIVAL_SCORE * (ranked[0]?.score ?? 0) || rivals.size === MAX_RIVALS) break;
    const isNew = !rivals.has(passage.origin) && ![...rivals.values()].includes(passage.text);
    if (isNew && 2 * held.filter((term) => terms.has(term)).length >= terms.size)
      rivals.set(passage.origin, passage.text);
  }
  return [...rivals.keys()];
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

function byStanding(a: Argument, b: Argument): number {
  return compareOrigins(originOf(a), originOf(b));
}

/** Higher authority first, then the newer; an undated document is neither older nor newer. */
function compareOrigins(a: Origin, b: Origin): number {
  return b.authority - a.authority || (a.date && b.date ? Date.parse(b.date) - Date.parse(a.date) : 0);
}
