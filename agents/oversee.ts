import type { Oversight } from '../domain/stream.ts';
import { frameClaim } from '../tools/judging/frame-claim.ts';
import type { ReadSentence } from '../tools/text/read-block.ts';
import { findWords } from '../tools/text/words.ts';
import type { Assessor, Finding } from './assess.ts';

/** An assessor whose findings also answer to what a conversation asks. */
export function oversee(assessor: Assessor, { objection, unread }: Oversight, language: string): Assessor {
  function overrule(sentence: ReadSentence, reason: string): Finding {
    const { statement, topics, range } = sentence;
    const query = { statement, topics, language };
    const words = findWords(statement, language).map(({ start, end }) => ({ start, end, suspicion: 1 }));
    const judgement = { supported: 0, refuted: 0, unsupported: 1, notAClaim: 0, words };
    const verdict = 'unsupported';
    const winner = { frame: frameClaim(query, []), judgement, verdict, support: 0 } as const;
    return { sentence, query, verdict, winner, passages: [], exact: [{ verdict, range, reason, evidence: [] }] };
  }

  return {
    ...assessor,
    async *assess(sentences) {
      const findings = sentences.flatMap((sentence) => {
        const reason = sentence.isAside ? undefined : objection(sentence.statement);
        return reason ? overrule(sentence, reason) : [];
      });
      const others = sentences.filter((sentence) => !findings.some((finding) => finding.sentence === sentence));
      for await (const finding of assessor.assess(others)) findings.push(finding);
      for (const finding of findings.sort((a, b) => a.sentence.range.start - b.sentence.range.start)) {
        const { verdict, sentence } = finding;
        yield unread && verdict === 'unsupported' ? { verdict: 'unchecked', reason: unread, sentence } : finding;
      }
    },
    // No other passage can answer an objection.
    sweep: async (judged) => !objection(judged.query.statement) && assessor.sweep(judged),
  };
}
