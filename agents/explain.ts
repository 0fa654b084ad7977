import type { Passage } from '../domain/evidence.ts';
import type { Claim, Evidence, Span } from '../domain/report.ts';
import type { Range, Sentence } from '../domain/text.ts';
import type { ExactFault } from '../tools/judging/exact/fault.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { mergeRanges, sliceOf } from '../tools/text/ranges.ts';
import { placeOf } from '../tools/text/traced-text.ts';
import type { Finding, Judged } from './assess.ts';
import { candidatesFor } from './candidates.ts';
import { explainDebate } from './explain-debate.ts';
import type { Argument } from './judge.ts';
import { quote } from './quote.ts';
import { describeRecalled } from './recall.ts';

/** What the judge or the exact checks have to say of a sentence. The suspects lie in its block. */
type Account = Pick<Claim, 'support' | 'reason' | 'evidence'> & { suspects: Range[] };

/** A reader is shown more words than an edit would touch, and an invention tends to run longer than a wrong fact. */
const MARKED = { refuted: 0.3, unsupported: 0.15 };

/** Writes a finding as the report gives it. `spanOf` turns a range of the finding's block into a span of the answer. */
export function explain(finding: Finding, spanOf: (range: Range) => Span): Claim {
  const { sentence, verdict, recalled } = finding;
  const claim = {
    statement: sentence.statement,
    span: spanOf(sentence.range),
    verdict,
    ...(recalled && { factCheck: recalled.match }),
  };
  if (finding.verdict === 'unchecked') {
    return { ...claim, support: null, suspects: [], reason: finding.reason, evidence: [] };
  }
  const account = finding.exact ? withExact(sentence, finding, finding.exact) : fromJudge(sentence, finding);
  const { support, reason, evidence } = account;
  const suspects = verdict === 'supported' || account.suspects.length ? account.suspects : [sentence.range];
  const argumentation = finding.debate && { argumentation: explainDebate(finding.debate) };
  return {
    ...claim,
    support,
    suspects: suspects.map(spanOf),
    reason,
    evidence,
    ...argumentation,
    ...(finding.parts && { parts: finding.parts }),
  };
}

function fromJudge(sentence: Sentence, judged: Judged): Account {
  const { statement, origin } = sentence;
  const { winner, opponent, query, verdict, recalled } = judged;
  const isOwn = ({ start }: Range) => (origin[start] ?? -1) >= 0;
  const enough = verdict === 'unsupported' ? MARKED.unsupported : MARKED.refuted;
  const runs =
    verdict === 'supported' ? [] : findSuspects(statement, query.language, winner.judgement, { isOwn, enough });
  const [refuting] = verdict === 'supported' || verdict === 'unsupported' ? [] : candidatesFor(judged);
  const words = runs.map((run) => `"${sliceOf(statement, run)}"`).join(', ');
  return {
    support: verdict === 'disputed' && opponent ? (winner.support + opponent.argument.support) / 2 : winner.support,
    suspects: runs.map((run) => placeOf(sentence, run)),
    reason: [reasonFor(judged, words || 'this'), recalled && describeRecalled(recalled), winner.note]
      .filter(Boolean)
      .join(' '),
    evidence: [...cite(winner, refuting?.basis?.passage), ...(opponent ? cite(opponent.argument).slice(0, 1) : [])],
  };
}

/** Adds the failed exact checks to what the judge held against the sentence, if anything. */
function withExact(sentence: Sentence, judged: Judged, faults: ExactFault[]): Account {
  const { verdict, frame } = judged.winner;
  const isFaulty = verdict === 'refuted' || verdict === 'unsupported';
  const own = isFaulty ? [fromJudge(sentence, judged.verdict === 'disputed' ? judged : { ...judged, verdict })] : [];
  const shown = faults.flatMap(({ evidence }) => evidence.map(({ passage, stance }) => quote(passage, stance)));
  const evidence = [...shown, ...own.flatMap((account) => account.evidence)];
  const nearest = frame.chosen.slice(0, Math.min(1, frame.telling)).map((passage) => quote(passage, 'neutral'));
  const distinct = new Map(evidence.toReversed().map((one) => [JSON.stringify([one.source.id, one.quote]), one]));
  return {
    support: judged.verdict === 'disputed' ? (own[0]?.support ?? 0) : 0,
    suspects: mergeRanges([...own.flatMap(({ suspects }) => suspects), ...faults.map(({ range }) => range)]),
    reason: [...new Set([...own, ...faults].map(({ reason }) => reason))].join(' '),
    evidence: evidence.length ? [...distinct.values()].reverse() : nearest,
  };
}

function reasonFor({ verdict, winner, debate, recalled }: Judged, words: string): string {
  if (recalled?.decides) return verdict === 'disputed' ? 'The sources disagree, and neither outranks the other.' : '';
  if (verdict === 'disputed') return `The sources disagree on ${words}, and neither outranks the other.`;
  if (verdict === 'unsupported') {
    return winner.frame.chosen.length ? `Nothing in the evidence backs ${words}.` : 'No evidence was found.';
  }
  const finding = verdict === 'supported' ? 'The evidence supports this.' : `The evidence contradicts ${words}.`;
  return debate ? `${finding} ${explainDebate(debate).summary}` : finding;
}

/** The passages that decided an argument, then at most one that comes close. */
function cite({ frame, verdict }: Argument, likeliest?: Passage): Evidence[] {
  // Corrections come from open passages alone, so they cannot tell whether a private one decided.
  const [best] = frame.chosen;
  const first = best?.origin.private ? best : (likeliest ?? best);
  const rest = frame.chosen.slice(0, frame.telling).filter((passage) => passage !== first);
  if (!first) return [];
  if (verdict === 'supported') return [first, ...rest].map((passage) => quote(passage, 'supports'));
  const others = rest.slice(0, 1).map((passage) => quote(passage, 'neutral'));
  return [quote(first, verdict === 'refuted' ? 'refutes' : 'neutral'), ...others];
}
