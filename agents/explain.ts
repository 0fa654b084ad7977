import type { Passage } from '../domain/evidence.ts';
import type { Claim, Evidence, Span } from '../domain/report.ts';
import type { Range } from '../domain/text.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { Finding, Judged } from './assess.ts';
import type { Argument } from './judge.ts';
import { candidatesFor } from './mend.ts';

/** Writes a finding as the report gives it. `spanOf` turns a range of the finding's block into a span of the answer. */
export function explain(finding: Finding, spanOf: (range: Range) => Span): Claim {
  const { statement, origin, range } = finding.sentence;
  const claim = { statement, span: spanOf(range), verdict: finding.verdict };
  if (finding.verdict === 'unchecked') {
    return { ...claim, support: null, suspects: [], reason: finding.reason, evidence: [] };
  }

  const { winner, opponent, query, verdict } = finding;
  const isOwn = ({ start }: Range) => (origin[start] ?? -1) >= 0;
  const runs = verdict === 'supported' ? [] : findSuspects(statement, query.language, winner.judgement, isOwn);
  const suspects = runs.map(({ start, end }) => {
    const places = origin.slice(start, end).filter((place) => place >= 0);
    return spanOf({ start: Math.min(...places), end: Math.max(...places) + 1 });
  });
  const [refuting] = verdict === 'supported' || verdict === 'unsupported' ? [] : candidatesFor(finding);
  const words = runs.map((run) => `"${sliceOf(statement, run)}"`).join(', ');
  return {
    ...claim,
    support: verdict === 'disputed' && opponent ? (winner.support + opponent.argument.support) / 2 : winner.support,
    suspects: verdict === 'supported' || suspects.length ? suspects : [claim.span],
    reason: reasonFor(finding, words || 'this'),
    evidence: [...cite(winner, refuting?.basis?.passage), ...(opponent ? cite(opponent.argument).slice(0, 1) : [])],
  };
}

function reasonFor({ verdict, winner, opponent }: Judged, words: string): string {
  if (verdict === 'disputed') return `The sources disagree on ${words}, and neither outranks the other.`;
  if (verdict === 'unsupported') {
    return winner.frame.chosen.length ? `Nothing in the evidence backs ${words}.` : 'No evidence was found.';
  }
  const finding = verdict === 'supported' ? 'The evidence supports this.' : `The evidence contradicts ${words}.`;
  if (!opponent) return finding;
  return `${finding} A source that says otherwise ${opponent.lostOn === 'recency' ? 'is older' : 'has less authority'}.`;
}

/** The passages that decided an argument, then at most one that comes close. */
function cite({ frame, verdict }: Argument, likeliest?: Passage): Evidence[] {
  const [first = frame.chosen[0]] = [likeliest];
  const rest = frame.chosen.slice(0, frame.telling).filter((passage) => passage !== first);
  if (!first) return [];
  if (verdict === 'supported') return [first, ...rest].map((passage) => quote(passage, 'supports'));
  const others = rest.slice(0, 1).map((passage) => quote(passage, 'neutral'));
  return [quote(first, verdict === 'refuted' ? 'refutes' : 'neutral'), ...others];
}

function quote({ origin: { id, title, url, private: isPrivate }, quote }: Passage, stance: Evidence['stance']) {
  return { source: { id, ...(title && { title }), ...(url && { url }) }, quote: isPrivate ? '' : quote, stance };
}
