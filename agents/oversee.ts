import type { Oversight } from '../domain/stream.ts';
import { frameClaim } from '../tools/judging/frame-claim.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import type { ReadSentence } from '../tools/text/read-block.ts';
import { findWords } from '../tools/text/words.ts';
import type { Assessor, Finding } from './assess.ts';
import { candidatesFor } from './candidates.ts';

const MOST_SWAPS = 2;

type Heard = Exclude<Finding, { verdict: 'unchecked' }>;

/** An assessor whose findings also answer to what a conversation asks. */
export function oversee(
  assessor: Assessor,
  { objection, excuses, weighs, unread }: Oversight,
  language: string,
): Assessor {
  function overrule(sentence: ReadSentence, reason: string): Finding {
    const { statement, topics, range } = sentence;
    const query = { statement, topics, language };
    const words = findWords(statement, language).map(({ start, end }) => ({ start, end, suspicion: 1 }));
    const judgement = { supported: 0, refuted: 0, unsupported: 1, notAClaim: 0, words };
    const verdict = 'unsupported';
    const winner = { frame: frameClaim(query, []), judgement, verdict, support: 0 } as const;
    return { sentence, query, verdict, winner, passages: [], exact: [{ verdict, range, reason, evidence: [] }] };
  }

  const describe = ({ query, sentence, winner }: Heard) => ({
    ...query,
    paragraph: sentence.paragraph.text,
    support: winner.support,
  });

  function excuse(finding: Heard): Heard {
    if (finding.verdict !== 'refuted') return finding;
    const swaps = candidatesFor(finding)
      .slice(0, MOST_SWAPS)
      .flatMap(({ start, end, kind, basis }) =>
        kind === 'value' && basis ? { start, end, value: basis.text, passage: basis.passage.text } : [],
      );
    if (!excuses({ ...describe(finding), swaps })) return finding;
    return { ...finding, verdict: 'unsupported', winner: { ...finding.winner, verdict: 'unsupported', held: true } };
  }

  function weigh(finding: Heard): Heard {
    if (finding.verdict !== 'unsupported') return finding;
    const { query, winner } = finding;
    const suspects = findSuspects(query.statement, query.language, winner.judgement);
    const weight = weighs({ ...describe(finding), suspects });
    if (weight === 'supported') return { ...finding, verdict: weight, winner: { ...winner, verdict: weight } };
    return weight ? { ...finding, winner: { ...winner, held: true } } : finding;
  }

  const review = (finding: Finding) =>
    finding.verdict === 'unchecked' || finding.exact ? finding : weigh(excuse(finding));

  return {
    ...assessor,
    async *assess(sentences) {
      const findings = sentences.flatMap((sentence) => {
        const reason = sentence.isAside ? undefined : objection(sentence.statement);
        return reason ? overrule(sentence, reason) : [];
      });
      const others = sentences.filter((sentence) => !findings.some((finding) => finding.sentence === sentence));
      for await (const finding of assessor.assess(others)) findings.push(review(finding));
      for (const finding of findings.sort((a, b) => a.sentence.range.start - b.sentence.range.start)) {
        const { verdict, sentence } = finding;
        yield unread && verdict === 'unsupported' ? { verdict: 'unchecked', reason: unread, sentence } : finding;
      }
    },
    // No other passage can answer an objection.
    sweep: async (judged) => !objection(judged.query.statement) && assessor.sweep(judged),
  };
}
