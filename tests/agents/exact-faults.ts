import { createExactChecker } from '../../agents/check-exactly.ts';
import { createGatherer } from '../../agents/gather.ts';
import type { Argument, JudgeOptions } from '../../agents/judge.ts';
import type { EvidenceSource } from '../../domain/evidence.ts';
import type { Request } from '../../domain/request.ts';
import { frameClaim } from '../../tools/judging/frame-claim.ts';
import { languageOf } from '../../tools/text/language-of.ts';
import { readBlock, startReading } from '../../tools/text/read-block.ts';
import { splitBlocks } from '../../tools/text/split-blocks.ts';

const judgementOf = (supported: number) => ({
  supported,
  refuted: 0,
  unsupported: 1 - supported,
  notAClaim: 0,
  words: [],
});

/** The exact faults of an answer whose every sentence passed the judge. A further judge call gives `support`. */
export async function exactFaults(
  request: Request,
  support = 1,
  wikipedia: EvidenceSource = { search: async () => [] },
) {
  const language = languageOf(request);
  const gatherer = await createGatherer(request, language, {
    outside: { wikipedia },
    defaultEvidence: ['wikipedia'],
    rank: async () => 0,
  });
  const premises: string[] = [];
  const judgeFor: JudgeOptions['judgeFor'] = async () => ({
    fingerprint: 'scripted',
    async judge({ premise }) {
      premises.push(premise);
      return judgementOf(support);
    },
  });
  const check = createExactChecker(gatherer, { judgeFor, strictness: 0.5 });
  const faults = [];
  let reading = startReading(request, language);
  for (const { start, end } of splitBlocks(request.text)) {
    const read = readBlock(request.text.slice(start, end), reading);
    reading = read.reading;
    for (const [at, sentence] of read.sentences.entries()) {
      const query = { statement: sentence.statement, topics: sentence.topics, language };
      const { passages } = await gatherer.gather(query);
      const frame = frameClaim(query, passages);
      const winner: Argument = { frame, judgement: judgementOf(1), verdict: 'supported', support: 1 };
      const previous = read.sentences.slice(Math.max(0, at - 3), at);
      for (const fault of await check({ sentence, query, passages, winner, previous, isComplete: true })) {
        const suspect = sentence.block.slice(fault.range.start, fault.range.end);
        faults.push({
          ...fault,
          suspect,
          sentence: { start: start + sentence.range.start, end: start + sentence.range.end },
        });
      }
    }
  }
  return { faults, suspects: faults.map(({ suspect }) => suspect), premises };
}
